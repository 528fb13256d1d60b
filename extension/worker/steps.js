// Carries out the server's steps. Clicks and typing go through the debugger, because pages give
// a script's events less power than a person's.

import { Failed, Frozen, activeTab, answerDialog, attach, devtools, inPage } from "./tab.js";

/** @import { Act, Step } from "../protocol.js" */

/** A second try catches a control that moved just as it was aimed at. */
const CLICK_TRIES = 2;

/** @param {Act} act */
export async function perform({ step, document }) {
  const tab = await activeTab();
  if (step.action === "accept" || step.action === "dismiss") {
    return answerDialog(tab.id, step.action === "accept");
  }
  if (step.action === "back" || step.action === "forward") return travel(tab, step.action);
  await beforeInput(inPage(tab.id, "expectDocument", document));
  await beforeInput(attach(tab.id));
  try {
    await operate(tab.id, step);
  } catch (error) {
    // The step opened a dialog, which the next report describes.
    if (!(error instanceof Frozen)) throw error;
  }
}

/**
 * A dialog that opens during this work leaves the step undone.
 * @template T
 * @param {Promise<T>} work
 */
function beforeInput(work) {
  return work.catch((error) => {
    throw error instanceof Frozen ? new Failed("covered") : error;
  });
}

/**
 * Whether the input went astray and was swallowed. A page that has gone or frozen since took it.
 * @param {number} tabId
 */
function missed(tabId) {
  return inPage(tabId, "liftGuard").catch(() => false);
}

/**
 * @param {number} tabId
 * @param {Step} step
 */
async function operate(tabId, step) {
  switch (step.action) {
    case "scroll":
      return inPage(tabId, "scroll", step);
    case "focus":
      return inPage(tabId, "focus", step);
    case "select":
      return inPage(tabId, "select", step);
    case "fill":
      return fill(tabId, step);
    default:
      return press(tabId, step);
  }
}

/**
 * @param {number} tabId
 * @param {Step} step
 */
async function press(tabId, step) {
  for (let tries = 0; tries < CLICK_TRIES; tries++) {
    const { x, y, isText } = await beforeInput(inPage(tabId, "aim", step));
    await click(tabId, { x, y });
    if (await missed(tabId)) continue;
    // The click left the caret wherever it landed, perhaps inside a word.
    if (isText) await inPage(tabId, "caretToEnd");
    return;
  }
  throw new Failed("covered");
}

/**
 * @param {number} tabId
 * @param {{ x: number, y: number }} point
 */
function click(tabId, point) {
  // Sent together, since a move sent alone waits for the next frame.
  return Promise.all([
    devtools(tabId, "Input.dispatchMouseEvent", { type: "mouseMoved", ...point }),
    ...["mousePressed", "mouseReleased"].map((type) =>
      devtools(tabId, "Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 }),
    ),
  ]);
}

/**
 * @param {number} tabId
 * @param {Step} step
 */
async function fill(tabId, step) {
  const { needsTyping } = await beforeInput(inPage(tabId, "prepareFill", step));
  if (!needsTyping) return;
  await devtools(tabId, "Input.insertText", { text: step.insert ?? step.value });
  if (await missed(tabId)) throw new Failed("unfocusable");
}

/**
 * @param {chrome.tabs.Tab & { id: number }} tab
 * @param {"back" | "forward"} direction
 */
async function travel(tab, direction) {
  try {
    await (direction === "back" ? chrome.tabs.goBack(tab.id) : chrome.tabs.goForward(tab.id));
  } catch {
    // A link that opened a new tab leaves no history, so "back" means the tab that it came from.
    if (direction === "forward" || tab.openerTabId === undefined) throw new Failed("edge");
    const opener = await chrome.tabs.update(tab.openerTabId, { active: true });
    if (opener) await chrome.windows.update(opener.windowId, { focused: true });
  }
}
