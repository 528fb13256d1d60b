// The link to a tab: calls into its page, trusted input through the debugger, and its dialogs.

/** @import { Failure } from "../protocol.js" */
/** @typedef {typeof import("../page/main.js")} PageApi */

const PATIENCE_MS = 8000;
/** The browser words this dialog itself, and does not pass the words on. */
const LEAVING = "Leave this page? Changes that you made may not be saved.";

export class Failed extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure);
    this.failure = failure;
  }
}

/** A dialog freezes its page, so a call into it cannot finish until the dialog is answered. */
export class Frozen extends Error {}

/**
 * The message of each tab's open dialog.
 * @type {Map<number, string>}
 */
export const dialogs = new Map();
/** Fires "change" when a dialog opens or closes. */
export const dialogEvents = new EventTarget();
/** @type {Map<number, string>} */
const promptDefaults = new Map();
/** @type {Set<number>} */
const attached = new Set();
/** Fires an event named by a tab's id when its document is replaced. */
const departures = new EventTarget();

chrome.debugger.onEvent.addListener(({ tabId }, method, params) => {
  if (tabId === undefined) return;
  if (method === "Page.frameNavigated") {
    const { frame } = /** @type {{ frame: { parentId?: string } }} */ (params);
    if (!frame.parentId) departures.dispatchEvent(new Event(String(tabId)));
  }
  if (method === "Page.javascriptDialogOpening") {
    const { type, message, defaultPrompt } = /** @type {Record<string, string>} */ (params);
    dialogs.set(tabId, type === "beforeunload" ? LEAVING : message);
    promptDefaults.set(tabId, defaultPrompt);
  } else if (method === "Page.javascriptDialogClosed") {
    dialogs.delete(tabId);
    promptDefaults.delete(tabId);
  } else return;
  dialogEvents.dispatchEvent(new Event("change"));
});

chrome.debugger.onDetach.addListener(({ tabId = -1 }) => {
  attached.delete(tabId);
  dialogs.delete(tabId);
});

export async function activeTab() {
  const [tab] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (tab?.id === undefined) throw new Failed("restricted");
  return { ...tab, id: tab.id };
}

/**
 * @template T
 * @param {number} tabId
 * @param {(finished: AbortSignal) => Promise<T>} start
 * @returns {Promise<T>}
 */
async function unlessFrozen(tabId, start) {
  if (dialogs.has(tabId)) throw new Frozen();
  const finished = new AbortController();
  /** @type {Promise<never>} */
  const interrupted = new Promise((_, reject) => {
    const timer = setTimeout(reject, PATIENCE_MS, new Failed("unresponsive"));
    finished.signal.onabort = () => clearTimeout(timer);
    dialogEvents.addEventListener("change", () => dialogs.has(tabId) && reject(new Frozen()), finished);
  });
  return Promise.race([start(finished.signal), interrupted]).finally(() => finished.abort());
}

/**
 * A call into a document that has been left may never finish.
 * @param {number} tabId
 * @param {AbortSignal} signal
 * @returns {Promise<never>}
 */
function departure(tabId, signal) {
  return new Promise((_, reject) => {
    departures.addEventListener(String(tabId), () => reject(new Failed("gone")), { signal });
  });
}

/**
 * Runs one of page/main.js's functions in a frame, loading it there on first use. Frame 0 is the top one.
 * @template {keyof PageApi} Name
 * @param {number} tabId
 * @param {number} frameId
 * @param {Name} name
 * @param {Parameters<PageApi[Name]>} args
 * @returns {Promise<Exclude<Awaited<ReturnType<PageApi[Name]>>, { failure: Failure }>>}
 */
export async function inFrame(tabId, frameId, name, ...args) {
  const inject = () =>
    chrome.scripting
      .executeScript({
        target: { tabId, frameIds: [frameId] },
        injectImmediately: true,
        // As JSON, because Chrome drops null properties from arguments.
        args: [chrome.runtime.getURL("page/main.js"), name, JSON.stringify(args)],
        func: async (url, name, args) => ({ answer: await (await import(url))[name](...JSON.parse(args)) }),
      })
      .catch(() => []);
  const [injection] = await unlessFrozen(tabId, (finished) => Promise.race([inject(), departure(tabId, finished)]));
  if (!injection?.result) throw new Failed("restricted");
  const { answer } = injection.result;
  if (answer?.failure) throw new Failed(answer.failure);
  return answer;
}

/**
 * Dialogs can be answered only if this ran before they opened.
 * @param {number} tabId
 */
export async function attach(tabId) {
  if (attached.has(tabId)) return;
  // A restarted worker may be attached already. If not, the next call reports the failure.
  await chrome.debugger.attach({ tabId }, "1.3").catch(() => {});
  await Promise.all([devtools(tabId, "Page.enable"), devtools(tabId, "Inspector.enable")]);
  attached.add(tabId);
}

/**
 * @param {number} tabId
 * @param {string} method
 * @param {Record<string, unknown>} [params]
 * @param {string} [sessionId] of a frame from another site
 */
export function devtools(tabId, method, params, sessionId) {
  return unlessFrozen(tabId, () =>
    chrome.debugger.sendCommand({ tabId, sessionId }, method, params).catch(() => {
      throw new Failed("restricted");
    }),
  );
}

/**
 * Tells the page that a person has acted, as one has who gives a spoken command.
 * @param {number} tabId
 */
export function giveGesture(tabId) {
  return devtools(tabId, "Runtime.evaluate", { expression: "0", userGesture: true });
}

/**
 * @param {number} tabId
 * @param {boolean} accept
 */
export async function answerDialog(tabId, accept) {
  if (!dialogs.has(tabId)) throw new Failed("gone");
  const promptText = promptDefaults.get(tabId);
  await chrome.debugger.sendCommand({ tabId }, "Page.handleJavaScriptDialog", { accept, promptText });
  dialogs.delete(tabId);
}

/**
 * A dialog that opens during this work leaves the step undone.
 * @template T
 * @param {Promise<T>} work
 */
export function beforeInput(work) {
  return work.catch((error) => {
    throw error instanceof Frozen ? new Failed("covered") : error;
  });
}
