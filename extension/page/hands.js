// The in-page half of each step: bring the element into view, mark it, and make it ready.

import { elementOf, focusedElement, lendFocus, lineage } from "./dom.js";
import { isTextField } from "./facts.js";
import { guardClick, guardTyping } from "./guard.js";
import { flash } from "./overlay.js";
import { exposedPoint } from "./reach.js";

/** @import { Failure, Step } from "../protocol.js" */
/** @typedef {{ failure: Failure }} Refusal */

/** Inputs that the browser draws as pickers, which take no typed text. */
export const PICKERS = new Set(["date", "datetime-local", "month", "week", "time", "range", "color"]);
/** Where to scroll an element to, in turn, since a sticky bar may cover any one of them. */
const ALIGNMENTS = /** @type {const} */ (["center", "end", "start"]);
const [FADE_WAITS, FADE_WAIT_MS] = [6, 100];

/**
 * @param {Step} step
 * @returns {Promise<{ x: number, y: number, isText: boolean, isPicture: boolean } | Refusal>}
 */
export async function aim(step) {
  const element = elementOf(step.node);
  if (!element) return { failure: "gone" };
  const isPicture = getComputedStyle(element).content.startsWith("url(");
  let shown = reveal(element);
  // What covers it may be a menu or dialog that is fading out.
  for (let waits = 0; !shown && waits < FADE_WAITS && (waits || isPicture || isAnimating()); waits++) {
    await new Promise((resolve) => setTimeout(resolve, FADE_WAIT_MS));
    shown = reveal(element);
  }
  if (!shown) return { failure: "covered" };
  guardClick(shown.face);
  return { ...shown.point, isText: holdsText(element), isPicture };
}

function isAnimating() {
  return document.getAnimations().some((animation) => animation.playState === "running");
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
    for (const block of ALIGNMENTS) {
      if (point) break;
      face.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
      point = exposedPoint(face);
    }
    if (point) {
      flash(face);
      return { face, point };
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
  if (isShutOut(element)) return { failure: "covered" };
  reveal(element);
  // Reading moves the focus out to a list or landmark, though it already holds the focus within.
  if (element === focusedElement() || (hasFocus(element) && (element.tabIndex >= 0 || holdsText(element)))) return {};
  element.focus();
  if (element !== focusedElement() && element.tabIndex < 0) lendFocus(element);
  if (!hasFocus(element)) return { failure: "unfocusable" };
  caretToEnd();
  return {};
}

/**
 * Whether a modal dialog, or the like, keeps a person from the element.
 * @param {Element} element
 */
function isShutOut(element) {
  const around = [...lineage(element)];
  const barrier = around.find((outer) => outer.matches("[inert], dialog:modal"));
  return barrier ? barrier.hasAttribute("inert") : document.querySelector("dialog:modal") !== null;
}

/** @param {Element} element */
function hasFocus(element) {
  return [...lineage(focusedElement())].includes(element);
}

/**
 * @param {Step} step
 * @returns {{ needsTyping: boolean, isRich?: boolean } | Refusal}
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
  guardTyping(element);
  return { needsTyping: true, isRich: !isTextField(element) };
}

/**
 * @param {Step} step
 * @returns {{} | Refusal}
 */
export function select(step) {
  const [menu, option] = [elementOf(step.node), elementOf(step.option)];
  if (!menu || !(option instanceof HTMLOptionElement)) return { failure: "gone" };
  if (isShutOut(menu)) return { failure: "covered" };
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
