// The in-page half of each step: bring the element into view, mark it, and make it ready.

import { elementOf, focusedElement, lineage } from "./dom.js";
import { isTextField } from "./facts.js";
import { flash } from "./overlay.js";
import { exposedPoint } from "./reach.js";

/** @import { Failure, Step } from "../protocol.js" */
/** @typedef {{ failure: Failure }} Refusal */

/** Inputs that the browser draws as pickers, which take no typed text. */
const PICKERS = new Set(["date", "datetime-local", "month", "week", "time", "range", "color"]);

/**
 * @param {Step} step
 * @returns {{ x: number, y: number, isText: boolean } | Refusal}
 */
export function aim(step) {
  const element = elementOf(step.node);
  if (!element) return { failure: "gone" };
  const point = reveal(element);
  return point ? { ...point, isText: holdsText(element) } : { failure: "covered" };
}

/** @param {Element | null} element */
function holdsText(element) {
  if (element instanceof HTMLInputElement) return element.matches(":read-write");
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLElement && element.isContentEditable);
}

/** What is typed next must add to the text, not replace it. */
export function caretToEnd() {
  if (holdsText(focusedElement())) getSelection()?.modify("move", "forward", "documentboundary");
}

/**
 * Scrolls only if the element cannot be reached where it is.
 * @param {Element} element
 */
function reveal(element) {
  const labels = element instanceof HTMLInputElement ? (element.labels ?? []) : [];
  for (const face of [element, ...labels]) {
    let point = exposedPoint(face);
    if (!point) {
      face.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      point = exposedPoint(face);
    }
    if (point) {
      flash(face);
      return point;
    }
  }
}

/**
 * @param {Step} step
 * @returns {{} | Refusal}
 */
export function focus(step) {
  const element = elementOf(step.node);
  if (!(element instanceof HTMLElement || element instanceof SVGElement)) return { failure: "gone" };
  reveal(element);
  if (hasFocus(element)) return {};
  element.focus();
  if (!hasFocus(element)) return { failure: "unfocusable" };
  caretToEnd();
  return {};
}

/** @param {Element} element */
function hasFocus(element) {
  return [...lineage(focusedElement())].includes(element);
}

/**
 * @param {Step} step
 * @returns {{ needsTyping: boolean } | Refusal}
 */
export function prepareFill(step) {
  const outcome = focus(step);
  if ("failure" in outcome) return outcome;
  const element = /** @type {HTMLElement} */ (elementOf(step.node));
  if (element instanceof HTMLInputElement && PICKERS.has(element.type)) {
    const previous = element.value;
    element.value = step.value ?? "";
    // A picker empties itself when given a value that it cannot hold.
    if (step.value && !element.value) element.value = previous;
    else announceChange(element);
    return { needsTyping: false };
  }
  if (step.insert === null) {
    if (isTextField(element)) element.select();
    else getSelection()?.selectAllChildren(element);
  }
  return { needsTyping: true };
}

/**
 * @param {Step} step
 * @returns {{} | Refusal}
 */
export function select(step) {
  const [menu, option] = [elementOf(step.node), elementOf(step.option)];
  if (!menu || !(option instanceof HTMLOptionElement)) return { failure: "gone" };
  focus(step);
  option.selected = true;
  announceChange(menu);
  return {};
}

/** @param {Element} element */
function announceChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}
