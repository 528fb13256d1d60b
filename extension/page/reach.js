// Where a click on an element would really land.

import { elementAt, lineage } from "./dom.js";
import { hearsPress } from "./listeners.js";
import { hasOwnPointer } from "./styles.js";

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
 * @param {boolean} [anyWillDo] whether it matters only that there is one
 */
export function exposedPoint(element, anyWillDo = false) {
  // A wrapper may pass its clicks to a control that it holds, but its own surface is safer.
  let wrapped;
  for (const part of [element, ...element.children]) {
    for (const box of part.getClientRects()) {
      if (!isOnScreen(box)) continue;
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const width = Math.min(box.right, innerWidth) - left;
      const height = Math.min(box.bottom, innerHeight) - top;
      for (const [across, down] of SPOTS) {
        const point = { x: left + width * across, y: top + height * down };
        const hit = elementAt(point.x, point.y);
        if (!reaches(hit, element)) continue;
        if (anyWillDo || (reaches(hit, element, false) && !isIntercepted(hit, element))) return point;
        wrapped ??= point;
      }
    }
  }
  return wrapped;
}

/**
 * Whether a click would land on something inside the element that a script may take for a control, as a row's icons.
 * @param {Element | null} hit
 * @param {Element} element
 */
function isIntercepted(hit, element) {
  for (const inner of lineage(hit)) {
    if (inner === element) break;
    if (hearsPress(inner) || inner.hasAttribute("onclick") || hasOwnPointer(inner, getComputedStyle(inner).cursor)) return true;
  }
  return false;
}

/**
 * @param {Element | null} hit
 * @param {Element} element
 * @param {boolean} [isWrapper] whether a click on a control inside the element counts
 */
export function reaches(hit, element, isWrapper = !element.matches("a[href], button, label, summary")) {
  const labelled = element instanceof HTMLLabelElement ? element.control : null;
  for (const inner of lineage(hit)) {
    if (inner === element || inner === labelled) return true;
    if (inner instanceof HTMLLabelElement && inner.control === element) return true;
    if (!isWrapper && inner.matches(TAKES_CLICK)) return false;
  }
  return false;
}
