// A frame is known by a path such as "/0/2": its parent's path, and a number that the parent gives it.

import { elementAt, elementOf } from "./dom.js";

/**
 * What `identifyFrames` in worker/frames.js leaves on the extension's own global object.
 * @typedef {{ saywardPlaces?: WeakMap<Window, string | undefined>, saywardFrame?: string }} Probed
 */

let ownPath = "";
/**
 * A removed frame's number is used again, so that the server forgets its document.
 * @type {Window[]}
 */
const numbered = [];
/**
 * The tokens that frames have posted.
 * @type {WeakMap<MessageEventSource, string>}
 */
const tokens = new WeakMap();

addEventListener(
  "message",
  (event) => {
    if (!event.isTrusted || !event.source || typeof event.data?.saywardFrame !== "string") return;
    event.stopImmediatePropagation();
    tokens.set(event.source, event.data.saywardFrame);
  },
  { capture: true },
);

/** @param {string} path this document's */
export function setPath(path) {
  ownPath = path;
}

/** @param {Window} inner a frame of this document */
export function pathOf(inner) {
  if (!numbered.includes(inner)) {
    const free = numbered.findIndex((frame) => frame.closed);
    numbered[free < 0 ? numbered.length : free] = inner;
  }
  return `${ownPath}/${numbered.indexOf(inner)}`;
}

/** @param {number} holder the frame element's id */
export function tokenOf(holder) {
  const inner = /** @type {HTMLIFrameElement | undefined} */ (elementOf(holder))?.contentWindow;
  return (inner && (/** @type {Probed} */ (globalThis).saywardPlaces?.get(inner) ?? tokens.get(inner))) ?? "";
}

/**
 * A point in a frame, as a point in this document, scrolled to if need be.
 * @param {number} holder the frame element's id
 * @param {{ x: number, y: number }} point
 */
export async function throughFrame(holder, point) {
  const frame = elementOf(holder);
  if (!frame) return { failure: /** @type {const} */ ("gone") };
  const translate = () => {
    const [box, style] = [frame.getBoundingClientRect(), getComputedStyle(frame)];
    const scale = box.width / (/** @type {HTMLElement} */ (frame).offsetWidth || 1);
    const x = box.left + (frame.clientLeft + parseFloat(style.paddingLeft) + point.x) * scale;
    return { x, y: box.top + (frame.clientTop + parseFloat(style.paddingTop) + point.y) * scale };
  };
  const isReached = () => elementAt(translate().x, translate().y) === frame;
  if (!isReached()) frame.scrollIntoView({ block: "center", behavior: "instant" });
  if (!isReached()) scrollBy({ top: translate().y - innerHeight / 2, behavior: "instant" });
  // The browser routes clicks between processes by what it last drew.
  await new Promise((resolve) => setTimeout(resolve, 80));
  return isReached() ? translate() : { failure: /** @type {const} */ ("covered") };
}

export function focusFrame() {
  window.focus();
  // An editable body counts as the active element even before it has a caret.
  if (document.body?.isContentEditable && !getSelection()?.rangeCount) getSelection()?.collapse(document.body, document.body.childNodes.length);
}
