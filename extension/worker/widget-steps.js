import { atNode } from "./frames.js";

/** @import { PageSteps } from "./steps.js" */

/** @type {PageSteps} */
export const WIDGET_STEPS = {
  select: (tabId, step) => atNode(tabId, step, "select", step),
};
