import { atNode, inTabCoordinates, missed } from "./frames.js";
import { click, drag, hover } from "./mouse.js";
import { Failed, beforeInput } from "./tab.js";

/** @import { Step } from "../protocol.js" */
/** @import { PageSteps } from "./steps.js" */

/** A second try catches a control that moved just as it was aimed at. */
const CLICK_TRIES = 2;

/**
 * @param {number} tabId
 * @param {Step} step
 * @returns {Promise<{ x: number, y: number, isText?: boolean, isPicture?: boolean }>}
 */
async function aim(tabId, step) {
  if (step.point) return beforeInput(atNode(tabId, step, "pointAt", step.point));
  return beforeInput(inTabCoordinates(tabId, step, await beforeInput(atNode(tabId, step, "aim", step))));
}

/**
 * For gestures that the guard on clicks does not fit.
 * @param {number} tabId
 * @param {Step} step
 */
async function aimUnguarded(tabId, step) {
  const point = await aim(tabId, step);
  await missed(tabId, step);
  return point;
}

/**
 * @param {"left" | "middle" | "right"} button
 * @param {number} times
 * @returns {PageSteps[string]}
 */
function clicking(button, times) {
  return async (tabId, step) => {
    for (let tries = 0; tries < CLICK_TRIES; tries++) {
      let point = await aim(tabId, step);
      if (point.isPicture) {
        // It may swap its picture under the pointer, and have no size until the new one has loaded.
        await hover(tabId, point);
        point = await aim(tabId, step);
      }
      if (button === "right") await atNode(tabId, step, "keepOutBrowserMenu");
      await click(tabId, point, button, times);
      if (await missed(tabId, step)) continue;
      // The click left the caret wherever it landed, perhaps inside a word.
      if (point.isText && button === "left" && times === 1) await atNode(tabId, step, "caretToEnd");
      return;
    }
    throw new Failed("covered");
  };
}

/** @type {PageSteps} */
export const POINTER_STEPS = {
  click: clicking("left", 1),
  check: clicking("left", 1),
  uncheck: clicking("left", 1),
  double_click: clicking("left", 2),
  right_click: clicking("right", 1),
  open_in_tab: clicking("middle", 1),
  hover: async (tabId, step) => hover(tabId, await aimUnguarded(tabId, step)),

  async drag(tabId, step) {
    const goal = { ...step, node: step.onto, point: step.end_point };
    await aimUnguarded(tabId, goal);
    const from = await aimUnguarded(tabId, step);
    const to = await aimUnguarded(tabId, goal);
    // If reaching one end scrolls the other away, the press would land on something else.
    const again = await aimUnguarded(tabId, step);
    if (again.x !== from.x || again.y !== from.y) throw new Failed("covered");
    await drag(tabId, from, to);
  },
};
