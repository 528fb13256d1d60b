// Keeps the server's copy of the active page current.

import { Failed, Frozen, activeTab, attach, dialogs, inPage } from "./tab.js";

const LOAD_LIMIT_MS = 10000;
const POLL_MS = 30;

/** The document that the server holds. Any other one is sent whole. */
let reportedDocument = "";
/** @type {string | null | undefined} */
let reportedDialog;
let queue = Promise.resolve();

/** @param {object | string} message */
export function toServer(message) {
  const json = typeof message === "string" ? message : JSON.stringify(message);
  chrome.runtime.sendMessage({ to: "server", json });
}

export function forgetReports() {
  reportedDocument = "";
  reportedDialog = undefined;
}

/**
 * Reports run one at a time, because each builds on the last.
 * @param {boolean} rescan whether to scan even if the page gave no sign of changing
 */
export function report(rescan) {
  const turn = queue.then(() => reportNow(rescan));
  queue = turn.catch(() => {});
  return turn;
}

/** @param {boolean} rescan */
async function reportNow(rescan) {
  let tabId = -1;
  try {
    tabId = (await activeTab()).id;
    const { document, json } = await inPage(tabId, "scan", reportedDocument, rescan);
    reportedDocument = document;
    if (json) toServer(json);
    await attach(tabId).catch(() => {});
  } catch (error) {
    // A scan that was cut short may have finished unseen, so the next one starts afresh.
    reportedDocument = "";
    if (error instanceof Failed && error.failure === "restricted") toServer({ type: "restricted" });
    else if (!(error instanceof Frozen)) throw error;
  } finally {
    const message = dialogs.get(tabId) ?? null;
    if (message !== reportedDialog) toServer({ type: "dialog", message });
    reportedDialog = message;
  }
}

/** Waits until the active tab has loaded and stopped changing, or has had long enough. */
export async function settle() {
  const deadline = Date.now() + LOAD_LIMIT_MS;
  while (Date.now() < deadline) {
    const before = await activeTab();
    if (before.status === "complete") await inPage(before.id, "stillness").catch(() => {});
    else await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const after = await activeTab();
    const unmoved = before.id === after.id && before.url === after.url;
    const loaded = before.status === "complete" && after.status === "complete";
    if ((unmoved && loaded) || dialogs.has(after.id)) return;
  }
}
