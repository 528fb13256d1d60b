import { atNode, inAnyFrame, missed } from "./frames.js";
import { edit, press } from "./keyboard.js";
import { Failed, beforeInput, devtools } from "./tab.js";

/** @import { PageSteps } from "./steps.js" */

/** @type {PageSteps} */
export const TEXT_STEPS = {
  focus: (tabId, step) => atNode(tabId, step, "focus", step),
  press: (tabId, step) => press(tabId, step.value ?? ""),

  async select_text(tabId, step) {
    await atNode(tabId, step, "focus", step);
    await atNode(tabId, step, "selectText", step);
  },

  async edit(tabId, step) {
    const { value } = step;
    if (value === "copy" || value === "cut") await inAnyFrame(tabId, step, "expectSelection");
    await edit(tabId, value ?? "");
  },

  async fill(tabId, step) {
    const { needsTyping, isRich } = await beforeInput(atNode(tabId, step, "prepareFill", step));
    if (!needsTyping) return;
    const text = step.insert ?? step.value ?? "";
    // Rich editors take deleting and new lines only from their keys. Plain Enter may send a message.
    if (!text) await press(tabId, "Backspace");
    for (const [index, line] of (isRich ? text.split("\n") : [text]).entries()) {
      if (index) await press(tabId, "Shift+Enter");
      if (line) await devtools(tabId, "Input.insertText", { text: line });
    }
    if (await missed(tabId, step)) throw new Failed("unfocusable");
  },
};
