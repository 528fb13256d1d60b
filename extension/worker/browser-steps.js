// Steps that act on the browser rather than in a page, and so work on any page.

import { readConnection } from "../pairing.js";
import { Failed, giveGesture } from "./tab.js";

/** @import { Step } from "../protocol.js" */
/** @typedef {(tab: chrome.tabs.Tab & { id: number }, step: Step) => Promise<unknown>} BrowserStep */

/** @type {Promise<{ secret_parameter: string }>} */
const rules = fetch(chrome.runtime.getURL("page/dom-rules.json")).then((response) => response.json());
const ZOOMS = [0.5, 0.67, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 4, 5];

/** The browser's own new tab page is closed to extensions, so it could show no caption. */
async function startPage(name = "start.html") {
  return `${(await readConnection()).server}/${name}`;
}

/** @param {number | undefined} tabId */
async function switchTo(tabId) {
  if (tabId === undefined) throw new Failed("edge");
  const tab = await chrome.tabs.update(tabId, { active: true }).catch(() => undefined);
  if (!tab) throw new Failed("gone");
  await chrome.windows.update(tab.windowId, { focused: true });
}

/**
 * Going back skips a page that was left without a gesture.
 * @param {number} tabId
 */
function keepInHistory(tabId) {
  return unlessHeldUp(giveGesture(tabId).catch(() => {}));
}

/**
 * A page may be busy, or ask before it closes. The next report carries its question.
 * @param {Promise<unknown>} work
 */
function unlessHeldUp(work) {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, 1000))]);
}

/** @type {Record<string, BrowserStep>} */
export const BROWSER_STEPS = {
  // A link that opened a new tab leaves no history, so "back" then means the tab that it came from.
  back: (tab) => chrome.tabs.goBack(tab.id).catch(() => switchTo(tab.openerTabId)),
  forward: (tab) => chrome.tabs.goForward(tab.id).catch(() => switchTo(undefined)),
  reload: (tab) => chrome.tabs.reload(tab.id),
  open: (tab, step) => keepInHistory(tab.id).then(() => chrome.tabs.update(tab.id, { url: step.value ?? "" })),
  search: (tab, step) => keepInHistory(tab.id).then(() => chrome.search.query({ text: step.value ?? "", tabId: tab.id })),
  new_tab: async (tab, step) => chrome.tabs.create({ url: await startPage(step.value ?? undefined), openerTabId: tab.id }),
  duplicate_tab: (tab) => chrome.tabs.duplicate(tab.id),
  new_window: async () => chrome.windows.create({ url: await startPage(), focused: true }),

  async close_tab(tab) {
    // The browser would quit with its last tab, and nothing could then be said to it.
    if ((await chrome.tabs.query({})).length === 1) await chrome.tabs.create({ url: await startPage() });
    await unlessHeldUp(chrome.tabs.remove(tab.id));
  },

  reopen_tab: () => chrome.sessions.restore().catch(() => switchTo(undefined)),

  async switch_tab(tab, step) {
    if (step.value !== "next" && step.value !== "previous") return switchTo(Number(step.value));
    const tabs = await chrome.tabs.query({ windowId: tab.windowId });
    const other = tabs.at((tab.index + (step.value === "next" ? 1 : -1)) % tabs.length);
    return switchTo(other?.id === tab.id ? undefined : other?.id);
  },

  async switch_window(tab) {
    const fronts = await chrome.tabs.query({ active: true });
    const other = fronts[(fronts.findIndex(({ id }) => id === tab.id) + 1) % fronts.length];
    return switchTo(other.id === tab.id ? undefined : other.id);
  },

  async close_window(tab, step) {
    // Fails in the last window, which closes only when the whole browser is asked to.
    if (step.value !== "all") await BROWSER_STEPS.switch_window(tab, step);
    const ids = step.value === "all" ? (await chrome.windows.getAll()).map(({ id }) => id ?? -1) : [tab.windowId];
    await unlessHeldUp(Promise.all(ids.map((id) => chrome.windows.remove(id))));
  },

  async zoom(tab, step) {
    const now = await chrome.tabs.getZoom(tab.id);
    const next = step.value === "in" ? ZOOMS.find((z) => z > now + 0.01) : ZOOMS.findLast((z) => z < now - 0.01);
    if (step.value !== "reset" && !next) throw new Failed("edge");
    await chrome.tabs.setZoom(tab.id, step.value === "reset" ? 0 : (next ?? 0));
  },

  async bookmark({ url, title }) {
    if ((await chrome.bookmarks.search({ url })).length) throw new Failed("edge");
    await chrome.bookmarks.create({ url, title });
  },
};

/** The tabs, bookmarks and recent pages that can be asked for by name. */
export async function places() {
  const [tabs, bookmarks, history] = await Promise.all([
    chrome.tabs.query({}),
    chrome.bookmarks.getRecent(500),
    chrome.history.search({ text: "", startTime: 0, maxResults: 200 }),
  ]);
  /** @param {{ title?: string, url?: string }} item */
  const place = ({ title = "", url = "" }) => ({ title: title.slice(0, 200).toWellFormed(), url });
  const holdsSecret = new RegExp(`(${(await rules).secret_parameter})=|//[^/]*@`, "i");
  /** @param {{ url?: string }} item */
  const isWeb = ({ url = "" }) => url.startsWith("http") && url.length < 2000 && !holdsSecret.test(url);
  return {
    type: "places",
    tabs: tabs.map((tab) => ({ ...place({ title: tab.title, url: tab.url?.split(/[?#]/)[0].slice(0, 2000) }), tab: tab.id })),
    bookmarks: bookmarks.filter(isWeb).map(place),
    history: history.filter(isWeb).map(place),
  };
}
