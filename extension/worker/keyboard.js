// Trusted key presses.

import { devtools } from "./tab.js";

/** @type {Record<string, number>} */
const MODIFIER_BITS = { Alt: 1, Control: 2, Meta: 4, Shift: 8 };
/** @type {Record<string, number>} */
const KEY_CODES = {
  Backspace: 8, Tab: 9, Enter: 13, Escape: 27, " ": 32, PageUp: 33, PageDown: 34, End: 35, Home: 36,
  ArrowLeft: 37, ArrowUp: 38, ArrowRight: 39, ArrowDown: 40, Delete: 46,
  "=": 187, ",": 188, "-": 189, ".": 190, "/": 191,
};
/** @type {Record<string, string>} */
const PHYSICAL_KEYS = { " ": "Space", "=": "Equal", ",": "Comma", "-": "Minus", ".": "Period", "/": "Slash" };
/** @type {Record<string, string>} */
const CHORD_OF_EDIT = { copy: "c", cut: "x", paste: "v", selectAll: "a", undo: "z", redo: "Shift+z" };
const editModifier = chrome.runtime.getPlatformInfo().then(({ os }) => (os === "mac" ? "Meta" : "Control"));

/**
 * @param {number} tabId
 * @param {string} chord such as "Control+Shift+z", with keys named as in KeyboardEvent.key
 */
export async function press(tabId, chord) {
  // macOS does not derive editing commands from the debugger's keys, so they are named.
  const usual = await editModifier;
  const commands = Object.keys(CHORD_OF_EDIT).filter((command) => chord === `${usual}+${CHORD_OF_EDIT[command]}`);
  const held = chord.split(/\+(?=.)/);
  const name = /** @type {string} */ (held.pop());
  const modifiers = held.reduce((bits, modifier) => bits | MODIFIER_BITS[modifier], 0);
  const key = held.includes("Shift") && name.length === 1 ? name.toUpperCase() : name;
  const isPlain = /^[a-z\d]$/i.test(key);
  const code = isPlain ? `${/\d/.test(key) ? "Digit" : "Key"}${key.toUpperCase()}` : (PHYSICAL_KEYS[key] ?? key);
  const functionKey = /^F\d+$/.test(key) ? 111 + Number(key.slice(1)) : 0;
  const windowsVirtualKeyCode = isPlain ? key.toUpperCase().charCodeAt(0) : (KEY_CODES[key] ?? functionKey);
  const writes = !(modifiers & ~MODIFIER_BITS.Shift);
  const text = writes ? (key === "Enter" ? "\r" : [...key].length === 1 ? key : undefined) : undefined;
  const event = { key, code, windowsVirtualKeyCode, modifiers };
  await devtools(tabId, "Input.dispatchKeyEvent", { type: text ? "keyDown" : "rawKeyDown", text, commands, ...event });
  await devtools(tabId, "Input.dispatchKeyEvent", { type: "keyUp", ...event });
}

/**
 * Copy, cut, paste, selectAll, undo or redo, by this system's usual keys, which editors listen for.
 * @param {number} tabId
 * @param {string} command
 */
export async function edit(tabId, command) {
  await press(tabId, `${await editModifier}+${CHORD_OF_EDIT[command]}`);
}
