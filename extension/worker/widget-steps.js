import { giveFile } from "./chooser.js";
import { atNode, missed } from "./frames.js";
import { press } from "./keyboard.js";
import { Failed, beforeInput } from "./tab.js";

/** @import { Step } from "../protocol.js" */
/** @import { PageSteps } from "./steps.js" */

const MOST_PRESSES = 300;

/**
 * A script's slider can be moved only by its keys: long strides first, then short ones.
 * @param {number} tabId
 * @param {Step} step
 */
async function slide(tabId, step) {
  const remaining = async () => Number(step.value) - (await atNode(tabId, step, "sliderValue", step)).value;
  let gap = await remaining();
  let presses = 0;
  for (const [up, down] of [["PageUp", "PageDown"], ["ArrowRight", "ArrowLeft"], ["ArrowUp", "ArrowDown"]]) {
    while (gap && presses++ < MOST_PRESSES) {
      const before = gap;
      await press(tabId, gap > 0 ? up : down);
      gap = await remaining();
      if (Math.abs(gap) > Math.abs(before)) {
        await press(tabId, before > 0 ? down : up);
        gap = await remaining();
      }
      if (Math.abs(gap) >= Math.abs(before)) break;
    }
  }
}

/** @type {PageSteps} */
export const WIDGET_STEPS = {
  select: (tabId, step) => atNode(tabId, step, "select", step),
  upload: (tabId, step) => giveFile(tabId, step.value ?? ""),

  async type_keys(tabId, step) {
    const { isSlider, needsClearing } = await beforeInput(atNode(tabId, step, "prepareKeys", step));
    if (isSlider) return slide(tabId, step);
    // No key would replace what a date's section holds, if there is nothing to type.
    if (needsClearing || !step.value) await press(tabId, "Backspace");
    for (const key of step.value ?? "") await press(tabId, key);
    if (await missed(tabId, step)) throw new Failed("unfocusable");
  },
};
