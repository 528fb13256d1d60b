// Which frame holds which nodes, so that a step reaches the right one.

import { IDS_A_DOCUMENT } from "../protocol.js";
import { inFrame } from "./tab.js";

/** @import { Step } from "../protocol.js" */
/** @import { PageApi } from "./tab.js" */

/**
 * @typedef {object} Frame
 * @property {number} frameId
 * @property {string} document the one that the server holds
 * @property {number} firstId
 * @property {Frame} [parent]
 * @property {number} [holder] the id of its element in the parent
 */

/** A frame that has yet to load can hold up a script sent to all frames. */
const PROBE_LIMIT_MS = 1000;

/**
 * The frames of the active page as last reported, by path.
 * @type {Map<string, Frame>}
 */
export const frames = new Map();

/**
 * Chrome's id for each frame, by path.
 * @param {number} tabId
 */
export async function frameIds(tabId) {
  const probing = chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    // As pathOf in page/frames.js, which every advertisement would otherwise have to load.
    func: () => {
      let path = "";
      for (let /** @type {Window} */ inner = window; inner !== inner.parent; inner = inner.parent) {
        path = `/${Array.from({ length: inner.parent.length }, (_, n) => inner.parent[n]).indexOf(inner)}${path}`;
      }
      return path;
    },
  });
  const found = await Promise.race([probing.catch(() => undefined), new Promise((end) => setTimeout(end, PROBE_LIMIT_MS))]);
  const known = [...frames].map(([result, { frameId }]) => ({ result, frameId }));
  return new Map((/** @type {typeof known | undefined} */ (found) ?? known).map(({ result, frameId }) => [result, frameId]));
}

/** @param {number | null} node */
function frameOf(node) {
  const firstId = Math.floor((node ?? 0) / IDS_A_DOCUMENT) * IDS_A_DOCUMENT;
  return [...frames.values()].find((frame) => frame.firstId === firstId);
}

/**
 * Runs a page function in the frame that holds a step's node.
 * @template {keyof PageApi} Name
 * @param {number} tabId
 * @param {Pick<Step, "node">} step
 * @param {Name} name
 * @param {Parameters<PageApi[Name]>} args
 */
export async function atNode(tabId, step, name, ...args) {
  const frameId = frameOf(step.node)?.frameId ?? 0;
  // Within a frame, an element can seem to have the focus while typing would go to another frame.
  if (frameId && (name === "focus" || name === "prepareFill")) await inFrame(tabId, frameId, "focusFrame");
  return inFrame(tabId, frameId, name, ...args);
}

/**
 * Whether input went astray and was swallowed. A page that has gone or frozen since took it.
 * @param {number} tabId
 * @param {Step} step
 */
export function missed(tabId, step) {
  return atNode(tabId, step, "liftGuard").catch(() => false);
}

/**
 * A point in a node's own frame, as a point in the tab.
 * @template {{ x: number, y: number }} Point
 * @param {number} tabId
 * @param {Step} step
 * @param {Point} point
 */
export async function inTabCoordinates(tabId, step, point) {
  for (let frame = frameOf(step.node); frame?.parent; frame = frame.parent) {
    point = { ...point, ...(await inFrame(tabId, frame.parent.frameId, "throughFrame", frame.holder ?? -1, point)) };
  }
  return point;
}

/**
 * Tries each frame in turn, from the top, until one has something to act on.
 * @param {number} tabId
 * @param {Step} step
 * @param {"scroll" | "find" | "media" | "expectSelection"} name
 */
export async function inAnyFrame(tabId, step, name) {
  const ids = new Set([0, ...[...frames.values()].map(({ frameId }) => frameId)]);
  /** @type {unknown} */
  let first;
  for (const frameId of ids) {
    try {
      return await inFrame(tabId, frameId, name, step);
    } catch (error) {
      first ??= error;
    }
  }
  throw first;
}
