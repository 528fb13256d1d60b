// A page can change between Sayward's aiming and the browser's input. Input that would land on
// something else is swallowed before the page acts on it.

import { elementAt, focusedElement, lineage } from "./dom.js";
import { reaches } from "./reach.js";

const CLICK_EVENTS = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
/** A guard lapses by itself, since a dialog can keep the worker from lifting it. */
const LIMIT_MS = 3000;

let standing = new AbortController();
let missed = false;

/**
 * @param {string[]} types
 * @param {(event: Event) => boolean} isOnTarget asked once, since a page may answer a press by moving things
 */
function guard(types, isOnTarget) {
  liftGuard();
  const signal = AbortSignal.any([standing.signal, AbortSignal.timeout(LIMIT_MS)]);
  let judged = false;
  /** @param {Event} event */
  const judge = (event) => {
    if (!event.isTrusted) return;
    if (!judged) missed = !isOnTarget(event);
    judged = true;
    if (!missed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of types) addEventListener(type, judge, { capture: true, signal });
}

/** @param {Element} element */
export function guardClick(element) {
  guard(CLICK_EVENTS, (event) => {
    const { clientX, clientY } = /** @type {PointerEvent} */ (event);
    // Some pages redraw a control as the pointer arrives.
    const hit = elementAt(clientX, clientY);
    return element.isConnected ? reaches(hit, element) : hit?.textContent === element.textContent;
  });
}

/** @param {Element} field */
export function guardTyping(field) {
  const place = field.getBoundingClientRect();
  guard(["beforeinput"], () => {
    const focused = focusedElement();
    if ([...lineage(focused)].includes(field)) return true;
    // Search boxes often hand the focus to a twin that opens in their place.
    return !!focused && overlap(focused.getBoundingClientRect(), field.isConnected ? field.getBoundingClientRect() : place);
  });
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
  const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
  return across > b.width / 2 && down > b.height / 2;
}

/** @returns {boolean} whether input was swallowed */
export function liftGuard() {
  const result = missed;
  standing.abort();
  [standing, missed] = [new AbortController(), false];
  return result;
}
