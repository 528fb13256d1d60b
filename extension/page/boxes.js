// Sums on boxes, which are measured from the document's corner.

/** @import { Box } from "../protocol.js" */

/** In pixels. No less than the server's reach for the text that lines up with a field. */
const BAND = 200;

/** @returns {Box} */
export function viewportNow() {
  return [scrollX, scrollY, innerWidth, innerHeight];
}

/**
 * @param {Box | undefined} box
 * @param {Box} viewport
 */
export function isInView(box, [left, top, width, height]) {
  return !!box && box[0] < left + width && box[1] < top + height && box[0] + box[2] > left && box[1] + box[3] > top;
}

/**
 * Allows for rounding.
 * @param {Box} outer
 * @param {Box} inner
 */
export function holds(outer, inner) {
  return [0, 1].every((axis) => inner[axis] > outer[axis] - 2 && inner[axis] + inner[axis + 2] < outer[axis] + outer[axis + 2] + 2);
}

/**
 * A test of whether a box is about level with any of these.
 * @param {Box[]} boxes
 * @returns {(box: Box) => boolean}
 */
export function levelWith(boxes) {
  const bands = new Set(boxes.flatMap((box) => [-1, 0, 1].map((step) => Math.floor(box[1] / BAND) + step)));
  return (box) => bands.has(Math.floor(box[1] / BAND)) || bands.has(Math.floor((box[1] + box[3]) / BAND));
}
