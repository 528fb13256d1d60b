// Holds back the system's file chooser when a spoken command opens it, since voice cannot work it.

import { Failed, devtools } from "./tab.js";

/** @typedef {{ tabId: number, sessionId?: string }} Target */

/** A page may open a chooser for five seconds after a click. After that, a mouse gets the usual one. */
const HOLD_MS = 6000;
const FRAMES = { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter: [{ type: "iframe" }] };

/**
 * Frames from other sites, which each have a debugger session of their own.
 * @type {Map<string, Target>}
 */
const frames = new Map();
/** @type {Map<number, ReturnType<typeof setTimeout>>} */
const holds = new Map();
/** @type {Map<number, { target: Target, backendNodeId?: number }>} */
const waiting = new Map();

chrome.debugger.onEvent.addListener((source, method, params) => {
  const target = /** @type {Target} */ (source);
  const { tabId } = target;
  const { sessionId, backendNodeId, frame } =
    /** @type {{ sessionId: string, backendNodeId?: number, frame: { parentId?: string } }} */ (params ?? {});
  if (method === "Target.attachedToTarget") {
    const inner = { tabId, sessionId };
    frames.set(sessionId, inner);
    intercept(inner, holds.has(tabId));
  } else if (method === "Target.detachedFromTarget") frames.delete(sessionId);
  else if (method === "Page.frameNavigated" && !frame.parentId) waiting.delete(tabId);
  // The first stands, so that nothing else on the page can put itself in line for the file.
  else if (method === "Page.fileChooserOpened" && !waiting.has(tabId)) waiting.set(tabId, { target, backendNodeId });
});

chrome.debugger.onDetach.addListener(({ tabId }) => {
  for (const [sessionId, frame] of frames) if (frame.tabId === tabId) frames.delete(sessionId);
  waiting.delete(tabId ?? -1);
});

/**
 * @param {Target} target
 * @param {boolean} enabled
 */
function intercept(target, enabled) {
  const send = (/** @type {string} */ method, params = {}) => chrome.debugger.sendCommand(target, method, params);
  send("Page.enable").catch(() => {});
  send("Page.setInterceptFileChooserDialog", { enabled }).catch(() => {});
  send("Target.setAutoAttach", FRAMES).catch(() => {});
}

/**
 * Not waited for, since a busy frame would hold up every click.
 * @param {number} tabId
 * @param {boolean} enabled
 */
function interceptAll(tabId, enabled) {
  for (const target of [{ tabId }, ...frames.values()]) if (target.tabId === tabId) intercept(target, enabled);
}

/**
 * @param {number} tabId
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} whether the work opened a chooser
 */
export async function holdingChooser(tabId, work) {
  waiting.delete(tabId);
  clearTimeout(holds.get(tabId));
  holds.set(tabId, setTimeout(() => holds.delete(tabId) && interceptAll(tabId, false), HOLD_MS));
  interceptAll(tabId, true);
  await work();
  return waiting.has(tabId);
}

/**
 * Answers the chooser that was held back, once.
 * @param {number} tabId
 * @param {string} path
 */
export async function giveFile(tabId, path) {
  const chooser = waiting.get(tabId);
  waiting.delete(tabId);
  if (!chooser) throw new Failed("edge");
  const { target, backendNodeId } = chooser;
  await devtools(tabId, "DOM.setFileInputFiles", { files: [path], backendNodeId }, target.sessionId);
}
