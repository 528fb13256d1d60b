// Keeps the server's copy of the active page current.

import { Failed, Frozen, activeTab, attach, dialogs, inPage } from "./tab.js";

const LOAD_LIMIT_MS = 10000;
const POLL_MS = 30;

/** The document that the server holds. Any other one is sent whole. */
let reportedDocument = "";
/** @type {string | null | undefined} */
let reportedDialog;
let queue = Promise.resolve();
/** A load that outlasted its wait. Later commands do not wait for it again. */
let overdue = "";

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
    const { document, json } = await inPage(tabId, "scan", reportedDocument, rescan).finally(() => attaching);
    reportedDocument = document;
    if (json) toServer(json);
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
    if (wasLoaded) await inPage(before.id, "stillness").catch((error) => (wasLeft = error.failure === "gone"));
    else await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const after = await activeTab();
    const unmoved = !wasLeft && before.id === after.id && before.url === after.url;
    const loaded = wasLoaded && !isAwaited(after);
    if ((unmoved && loaded) || dialogs.has(after.id)) return true;
  }
  overdue = loadOf(await activeTab());
  return false;
}
