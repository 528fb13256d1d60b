// Carries out the server's steps. Clicks and typing go through the debugger, because pages give
// a script's events less power than a person's.

import { BROWSER_STEPS } from "./browser-steps.js";
import { holdingChooser } from "./chooser.js";
import { atNode, inAnyFrame } from "./frames.js";
import { POINTER_STEPS } from "./pointer-steps.js";
import { Failed, Frozen, activeTab, answerDialog, attach, beforeInput, giveGesture, inFrame } from "./tab.js";
import { TEXT_STEPS } from "./text-steps.js";
import { WIDGET_STEPS } from "./widget-steps.js";

/** @import { Act, Step } from "../protocol.js" */
/** @typedef {Record<string, (tabId: number, step: Step) => Promise<unknown>>} PageSteps */

const OPENS_CHOOSERS = new Set(["click", "double_click", "press"]);

/** @type {PageSteps} */
const PAGE_STEPS = {
  ...POINTER_STEPS,
  ...TEXT_STEPS,
  ...WIDGET_STEPS,
  scroll: (tabId, step) => inAnyFrame(tabId, step, "scroll"),
  find: (tabId, step) => inAnyFrame(tabId, step, "find"),
  find_previous: (tabId, step) => inAnyFrame(tabId, step, "find"),
  async media(tabId, step) {
    // Sound may start only after a person's gesture.
    await giveGesture(tabId);
    await inAnyFrame(tabId, step, "media");
  },
};

/** @param {Act} act */
export async function perform({ step, document, expires }) {
  const tab = await activeTab();
  if (Date.now() > expires) throw new Failed("gone");
  if (step.action === "accept" || step.action === "dismiss") {
    return answerDialog(tab.id, step.action === "accept");
  }
  if (step.action in BROWSER_STEPS) return BROWSER_STEPS[step.action](tab, step);
  await beforeInput(inFrame(tab.id, 0, "expectDocument", document));
  await beforeInput(attach(tab.id));
  try {
    const work = () => PAGE_STEPS[step.action](tab.id, step);
    if (!OPENS_CHOOSERS.has(step.action)) await work();
    else if (await holdingChooser(tab.id, work)) throw new Failed("chooser");
    const isWholeValue = step.action === "type_keys" || (step.action === "fill" && step.insert === null);
    // The page may have moved on by itself, which is no failure.
    if (isWholeValue) await atNode(tab.id, step, "commit", step).catch(() => {});
  } catch (error) {
    // The step opened a dialog, which the next report describes.
    if (!(error instanceof Frozen)) throw error;
  }
}
