// Where a click on an element would really land.

import { elementAt, lineage } from "./dom.js";

/** Things that take a click for themselves. */
export const OPERABLE = "a[href], button, input, select, textarea, summary, label, [role], [onclick], [tabindex]";
const TAKES_CLICK = "a[href], button, input, select, textarea, [role=button], [role=link]";
// The centre first, then towards each corner.
const SPOTS = [[0.5, 0.5], [0.15, 0.2], [0.85, 0.2], [0.15, 0.8], [0.85, 0.8], [0.02, 0.5]];

/** @param {DOMRect} box */
export function isOnScreen(box) {
  return box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
}

/**
 * A point on screen where a click reaches the element, and not something over or inside it.
 * @param {Element} element
 */
export function exposedPoint(element) {
  for (const part of [element, ...element.children]) {
    for (const box of part.getClientRects()) {
      if (!isOnScreen(box)) continue;
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const width = Math.min(box.right, innerWidth) - left;
      const height = Math.min(box.bottom, innerHeight) - top;
      for (const [across, down] of SPOTS) {
        const point = { x: left + width * across, y: top + height * down };
        if (reaches(elementAt(point.x, point.y), element)) return point;
      }
    }
  }
}

/**
 * @param {Element | null} hit
 * @param {Element} element
 */
function reaches(hit, element) {
  const labelled = element instanceof HTMLLabelElement ? element.control : null;
  // An ARIA or scripted wrapper passes its clicks to whatever it holds.
  const isNative = element.matches("a[href], button, label, summary");
  for (const inner of lineage(hit)) {
    if (inner === element || inner === labelled) return true;
    if (inner instanceof HTMLLabelElement && inner.control === element) return true;
    if (isNative && inner.matches(TAKES_CLICK)) return false;
  }
  return false;
}
