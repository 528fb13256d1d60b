import { atNode, inAnyFrame, missed } from "./frames.js";
import { edit, press } from "./keyboard.js";
import { Failed, beforeInput, devtools } from "./tab.js";

/** @import { Step } from "../protocol.js" */
/** @import { PageSteps } from "./steps.js" */

/**
 * Rich editors take new lines only from their keys, and plain Enter may send a message.
 * @param {number} tabId
 * @param {string} text
 */
async function typeLines(tabId, text) {
  for (const [index, line] of text.split("\n").entries()) {
    if (index) await press(tabId, "Shift+Enter");
    if (line) await devtools(tabId, "Input.insertText", { text: line });
  }
}

/**
 * Types into an editor that is not reported, provided that one has the focus.
 * @param {number} tabId
 * @param {string} text
 */
async function typeUnseen(tabId, text) {
  const answers = await chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    injectImmediately: true,
    func: () => {
      for (let /** @type {Window} */ inner = window; inner.frameElement; inner = inner.parent) {
        if (inner.parent.document.activeElement !== inner.frameElement) return false;
      }
      return document.activeElement?.matches(":read-write:not(input)");
    },
  });
  if (!answers.some(({ result }) => result)) throw new Failed("unfocusable");
  await typeLines(tabId, text);
}

/** @type {PageSteps} */
export const TEXT_STEPS = {
  focus: (tabId, step) => atNode(tabId, step, "focus", step),
  press: (tabId, step) => press(tabId, step.value ?? ""),

  async select_text(tabId, step) {
    await atNode(tabId, step, "focus", step);
    await atNode(tabId, step, "selectText", step);
  },

  async edit(tabId, step) {
    const { value, insert } = step;
    if (insert) return typeUnseen(tabId, insert);
    if (value === "copy" || value === "cut") await inAnyFrame(tabId, step, "expectSelection");
    await edit(tabId, value ?? "");
  },

  async fill(tabId, step) {
    if (step.span) await TEXT_STEPS.select_text(tabId, step);
    const { needsTyping, isRich } = await beforeInput(atNode(tabId, step, "prepareFill", step));
    if (!needsTyping) return;
    const text = step.insert ?? step.value ?? "";
    // Rich editors take deleting only from its key.
    if (!text) await press(tabId, "Backspace");
    else if (!isRich) await devtools(tabId, "Input.insertText", { text });
    else {
      for (const [index, paragraph] of text.split("\n\n").entries()) {
        const needsBlankLine = index && !(await atNode(tabId, step, "splitParagraph"));
        await typeLines(tabId, needsBlankLine ? `\n\n${paragraph}` : paragraph);
      }
    }
    if (await missed(tabId, step)) throw new Failed("unfocusable");
  },
};
