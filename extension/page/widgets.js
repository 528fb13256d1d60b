// The in-page half of operating widgets.

import { elementOf, focusedElement } from "./dom.js";
import { isTextField } from "./facts.js";
import { guardTyping } from "./guard.js";
import { PICKERS, focus } from "./hands.js";

/** @import { Step } from "../protocol.js" */
/** @import { Refusal } from "./hands.js" */

/**
 * @param {Step} step
 * @returns {{ isSlider: boolean, needsClearing: boolean } | Refusal}
 */
export function prepareKeys(step) {
  const outcome = focus(step);
  if ("failure" in outcome) return outcome;
  const element = /** @type {HTMLElement} */ (elementOf(step.node));
  const isSlider = element.role === "slider";
  if (isTextField(element)) element.select();
  else if (element.isContentEditable) getSelection()?.selectAllChildren(element);
  if (!isSlider) guardTyping(element);
  return { isSlider, needsClearing: isTextField(element) && element.value !== "" };
}

/**
 * @param {Step} step
 * @returns {Promise<{ value: number } | Refusal>}
 */
export async function sliderValue(step) {
  // Frameworks draw in a task of their own.
  await new Promise((resolve) => setTimeout(resolve));
  const element = elementOf(step.node);
  if (!element) return { failure: "gone" };
  return element === focusedElement() ? { value: Number(element.ariaValueNow) } : { failure: "unfocusable" };
}

/**
 * The browser sends "change" only when the focus leaves, and someone who speaks has no reason to move it.
 * @param {Step} step
 */
export function commit(step) {
  const element = elementOf(step.node);
  const isTyped = element instanceof HTMLInputElement && !PICKERS.has(element.type);
  if (isTyped && element === focusedElement() && element.role !== "combobox") {
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }
  return {};
}
