// Frames are known by their path of indexes from the top, such as "/0/2", which both sides can work
// out without trusting a message from the other.

import { elementAt, elementOf } from "./dom.js";

/**
 * @param {Window} inner
 * @returns {string}
 */
export function pathOf(inner) {
  if (inner === inner.parent) return "";
  const index = Array.from({ length: inner.parent.length }, (_, n) => inner.parent[n]).indexOf(inner);
  return `${pathOf(inner.parent)}/${index}`;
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
