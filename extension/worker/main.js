// Routes messages between the server, the browser and the active page. Chrome may stop this
// worker at any time, so it holds nothing that cannot be found out again.

import { frames } from "./frames.js";
import { forgetReports, report, settle, toServer } from "./reports.js";
import { openOffscreenDocument } from "./reviving.js";
import { perform } from "./steps.js";
import { Failed, activeTab, dialogEvents, inFrame } from "./tab.js";

/** @import { Act, Announce, Look, Show } from "../protocol.js" */
/**
 * @typedef {Act | Announce | Look | Show | { type: "microphone-denied" }
 *   | { type: "connected", server: string, ticket: string } | { type: "disconnected", reason: string }} Message
 */

const BADGES = { listening: "on", hearing: "on", asleep: "zz", off: "off" };

/** Unknown after a restart, until the offscreen document next speaks. */
let connected = /** @type {boolean | undefined} */ (undefined);
let welcome = { server: "", ticket: "" };

/** @param {Show} show */
async function display(show) {
  // The toolbar button speaks for pages that the caption cannot be drawn on.
  chrome.action.setBadgeText({ text: BADGES[show.state] });
  chrome.action.setTitle({ title: show.reply || "Sayward" });
  await activeTab()
    .then((tab) => {
      if (tab.url?.startsWith(`${welcome.server}/`)) inFrame(tab.id, 0, "handOver", welcome).catch(() => {});
      const inner = [...frames.values()].filter(({ parent }) => parent).map(({ frameId }) => frameId);
      return Promise.allSettled([0, ...inner].map((frameId) => inFrame(tab.id, frameId, "display", show)));
    })
    .catch(() => {});
}

/**
 * @param {number} request
 * @param {() => Promise<unknown>} work
 */
async function answer(request, work) {
  try {
    await work();
    toServer({ type: "done", request, at: Date.now() });
  } catch (error) {
    if (!(error instanceof Failed)) console.error(error);
    const failure = error instanceof Failed ? error.failure : "unresponsive";
    toServer({ type: "done", request, failure, at: Date.now() });
  }
}

function refresh() {
  if (connected !== false) report(false).catch(() => {});
}

/**
 * @param {Message} message
 * @returns {unknown}
 */
function handle(message) {
  switch (message.type) {
    case "connected":
      connected = true;
      welcome = message;
      forgetReports();
      return refresh();
    case "disconnected": {
      const blank = { heard: "", numbers: [], marked: null, tips: [] };
      display({ type: "show", state: "off", reply: message.reason, tone: "problem", ...blank });
      connected = false;
      return handle({ type: "announce", text: message.reason, interrupt: true });
    }
    case "microphone-denied":
      return chrome.runtime.openOptionsPage();
    case "show":
      connected = true;
      return display(message);
    case "announce":
      return activeTab()
        .then((tab) => inFrame(tab.id, 0, "announce", message))
        .catch(() => {});
    case "act":
      return answer(message.request, () => perform(message));
    case "look":
      return answer(message.request, async () => {
        const isLate = message.when === "settled" && !(await settle());
        await report(message.when !== "noticed");
        if (isLate) throw new Failed("unresponsive");
      });
  }
}

chrome.runtime.onMessage.addListener((message, sender) => {
  // A tab runs beside a page's own scripts, so all that it may ask for is another look.
  if (sender.tab) {
    if (sender.tab.active) refresh();
  } else if (message.to === "worker") handle(message);
});
chrome.action.onClicked.addListener(() => toServer({ type: "talk" }));
chrome.tabs.onActivated.addListener(refresh);
chrome.tabs.onUpdated.addListener((_, change, tab) => tab.active && change.status && refresh());
chrome.windows.onFocusChanged.addListener(refresh);
dialogEvents.addEventListener("change", refresh);

openOffscreenDocument(false);
