// Which frame holds which nodes, so that a step reaches the right one.

import { IDS_A_DOCUMENT } from "../protocol.js";
import { inFrame } from "./tab.js";

/** @import { Step } from "../protocol.js" */
/** @import { Probed } from "../page/frames.js" */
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
/** A token that takes longer to arrive is seen by the next report. */
const POSTING_MS = 10;

/**
 * The frames of the active page as last reported, by path.
 * @type {Map<string, Frame>}
 */
export const frames = new Map();

/**
 * Chrome's id for each frame of the tab last probed, by token.
 * @type {Map<string | undefined, number>}
 */
export let frameIds = new Map();

/**
 * Gives each frame a token that its parent also knows, since Chrome has no call that gives an element's frame id.
 * The token is its place in `window.frames`. That leaves out frames in shadow roots, so those and the frames in them
 * post a random one to their parent. The others do not, because a page's own listeners can see the message.
 * @param {number} tabId
 */
export async function identifyFrames(tabId) {
  const probing = chrome.scripting
    .executeScript({
      target: { tabId, allFrames: true },
      injectImmediately: true,
      args: [crypto.randomUUID()],
      // Apart from page/main.js, which every advertisement would otherwise have to load.
      func: (probe) => {
        const framesOf = (/** @type {Window} */ outer) => Array.from({ length: outer.length }, (_, n) => outer[n]);
        /** @type {(inner: Window) => string | undefined} */
        const placeOf = (inner) => {
          if (inner === inner.parent) return probe;
          const [outer, index] = [placeOf(inner.parent), framesOf(inner.parent).indexOf(inner)];
          // With the count, a frame that goes during the probe cannot pass its place on to the next.
          return outer && index >= 0 ? `${outer}/${index} of ${inner.parent.length}` : undefined;
        };
        const own = /** @type {Probed} */ (globalThis);
        own.saywardPlaces = new WeakMap(framesOf(window).map((inner) => [inner, placeOf(inner)]));
        const place = placeOf(window);
        if (place) return place;
        own.saywardFrame ??= crypto.getRandomValues(new Uint32Array(4)).join("-");
        parent.postMessage({ saywardFrame: own.saywardFrame }, "*");
        return own.saywardFrame;
      },
    })
    .then((found) => (frameIds = new Map(found.map(({ result, frameId }) => [result, frameId]))))
    .catch(() => {});
  await Promise.race([probing, new Promise((end) => setTimeout(end, PROBE_LIMIT_MS))]);
  await new Promise((end) => setTimeout(end, POSTING_MS));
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
