// Keeps the server's copy of the active page current.

import { places } from "./browser-steps.js";
import { frameIds, frames, identifyFrames } from "./frames.js";
import { listenersOfShown } from "./listeners.js";
import { Failed, Frozen, activeTab, attach, dialogs, inFrame } from "./tab.js";

/** @import { Frame } from "./frames.js" */
/** @import { Size } from "../protocol.js" */

const MOST_FRAMES = 30;
const LOAD_LIMIT_MS = 10000;
const POLL_MS = 30;

/** @type {string | null | undefined} */
let reportedDialog;
let placesChanged = true;
let wasTooLarge = false;
let queue = Promise.resolve();
/** A load that outlasted its wait. Later commands do not wait for it again. */
let overdue = "";

/** @param {object | string} message */
export function toServer(message) {
  const json = typeof message === "string" ? message : JSON.stringify(message);
  chrome.runtime.sendMessage({ to: "server", json });
}

export function forgetReports() {
  frames.clear();
  reportedDialog = undefined;
  placesChanged = true;
}

const { tabs, bookmarks, history } = chrome;
for (const event of [tabs.onUpdated, tabs.onRemoved, tabs.onMoved, history.onVisitRemoved, bookmarks.onCreated, bookmarks.onRemoved]) {
  event.addListener(() => (placesChanged = true));
}

/**
 * Reports run one at a time, because each builds on the last.
 * @param {boolean} rescan whether to scan even if the page gave no sign of changing
 */
export function report(rescan) {
  const turn = queue
    .then(() => reportNow(rescan))
    .catch((error) => {
      // The document was replaced during the scan, so its successor is the one to report.
      if (error instanceof Failed && error.failure === "gone") return reportNow(rescan);
      throw error;
    });
  queue = turn.catch(() => {});
  return turn;
}

/** @param {boolean} rescan */
async function reportNow(rescan) {
  let tabId = -1;
  try {
    tabId = (await activeTab()).id;
    // Even to a blank tab, since the next page may open a dialog as it loads.
    const attaching = attach(tabId).catch(() => {});
    await reportFrames(tabId, rescan).finally(() => attaching);
  } catch (error) {
    // A scan that was cut short may have finished unseen, so the next one starts afresh.
    frames.clear();
    if (error instanceof Failed && error.failure === "restricted") toServer({ type: "restricted" });
    else if (!(error instanceof Frozen)) throw error;
  } finally {
    const message = dialogs.get(tabId) ?? null;
    if (message !== reportedDialog) toServer({ type: "dialog", message });
    reportedDialog = message;
    await reportPlaces();
  }
}

/**
 * Scans the top document, and then each frame that shows in one already scanned.
 * @param {number} tabId
 * @param {boolean} rescan
 */
async function reportFrames(tabId, rescan) {
  /** @type {Map<string, Frame>} */
  const found = new Map();
  /** @type {string[]} */
  const unsent = [];
  let isNewPage = false;
  let size = { elements: 0, text: 0, markup: 0 };
  /** @type {{ path: string, frameId?: number, parent?: Frame, holder?: number }[]} */
  const waiting = [{ path: "", frameId: 0 }];
  for (const { path, frameId, parent, holder } of waiting) {
    if (frameId === undefined || found.size > MOST_FRAMES) continue;
    // A page can pass on a token that it was sent.
    if ([...found.values()].some((frame) => frame.frameId === frameId)) continue;
    /** @type {string} */
    const held = (!isNewPage && frames.get(path)?.document) || "";
    const scanning = scanFrame(tabId, frameId, path, held, rescan, size);
    // A frame that cannot be read must not hide the page round it.
    const scan = await (parent ? scanning.catch(() => undefined) : scanning);
    if (!scan) continue;
    if (scan.excess) {
      frames.clear();
      wasTooLarge = true;
      return toServer({ type: "restricted", excess: scan.excess });
    }
    size = scan.size;
    isNewPage ||= !parent && scan.document !== held;
    if (scan.json) unsent.push(scan.json);
    // A page that was refused for its frames would otherwise be sent again at every look.
    if (!wasTooLarge) unsent.splice(0).forEach(toServer);
    const frame = { frameId, document: scan.document, firstId: scan.firstId, parent, holder };
    found.set(path, frame);
    for (const inner of scan.frames) {
      // A probe that was held up leaves the last known id.
      waiting.push({ ...inner, frameId: frameIds.get(inner.token) ?? frames.get(inner.path)?.frameId, parent: frame });
    }
  }
  wasTooLarge = false;
  unsent.forEach(toServer);
  frames.clear();
  for (const [path, frame] of found) frames.set(path, frame);
}

/**
 * A large report comes in parts, which are joined here.
 * @param {number} tabId
 * @param {number} frameId
 * @param {string} path
 * @param {string} held
 * @param {boolean} rescan
 * @param {Size} before
 */
async function scanFrame(tabId, frameId, path, held, rescan, before) {
  let scan = await inFrame(tabId, frameId, "scan", held, rescan ? "now" : "noticed", path, before);
  if (scan.excess) return scan;
  if (scan.asking) scan = await inFrame(tabId, frameId, "scan", held, await listenersOfShown(tabId, scan.asking), path, before);
  for (let part = scan; part.more; ) {
    part = await inFrame(tabId, frameId, "scan", scan.document, "rest", path, before);
    if (!part.json) throw new Failed("gone");
    scan.json += part.json;
  }
  if (scan.frames.some(({ token }) => !frameIds.has(token))) {
    await identifyFrames(tabId);
    scan.frames = (await inFrame(tabId, frameId, "scan", scan.document, "frames", path, before)).frames;
  }
  return scan;
}

async function reportPlaces() {
  if (!placesChanged) return;
  placesChanged = false;
  toServer(await places());
}

/** @param {chrome.tabs.Tab} tab */
function loadOf(tab) {
  return [tab.id, tab.url, tab.pendingUrl].join(" ");
}

/** @param {chrome.tabs.Tab} tab */
function isAwaited(tab) {
  if (tab.status === "complete") overdue = "";
  return tab.status !== "complete" && loadOf(tab) !== overdue;
}

/**
 * Waits until the active tab has loaded and stopped changing, or has had long enough.
 * @returns {Promise<boolean>} false if the wait ran out
 */
export async function settle() {
  const deadline = Date.now() + LOAD_LIMIT_MS;
  while (Date.now() < deadline) {
    const before = await activeTab();
    const wasLoaded = !isAwaited(before);
    let wasLeft = false;
    if (wasLoaded) await inFrame(before.id, 0, "stillness").catch((error) => (wasLeft = error.failure === "gone"));
    else await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const after = await activeTab();
    const unmoved = !wasLeft && before.id === after.id && before.url === after.url;
    const loaded = wasLoaded && !isAwaited(after);
    if ((unmoved && loaded) || dialogs.has(after.id)) return true;
  }
  overdue = loadOf(await activeTab());
  return false;
}
