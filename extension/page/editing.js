// The text of fields and rich editors, and the caret within it.

import { elementOf, focusedElement } from "./dom.js";
import { isTextField } from "./facts.js";
import { isSecret, withoutCards } from "./secrets.js";

/** @import { Step } from "../protocol.js" */

/**
 * An editor's text, with a line break between blocks, and the stretch of it that each node holds.
 * @param {HTMLElement} editor
 */
function layOut(editor) {
  let text = "";
  /** @type {{ node: Node, start: number, end: number }[]} */
  const pieces = [];
  /** @type {Element | undefined} */
  let lastBlock;
  const walker = document.createTreeWalker(editor, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  for (let node; (node = walker.nextNode()); ) {
    const isLayoutSpace = node instanceof Text && /^\s*\n\s*$/.test(node.data);
    if (isLayoutSpace || !(node instanceof Text || node instanceof HTMLBRElement)) continue;
    let block = /** @type {HTMLElement} */ (node.parentElement);
    while (block !== editor && getComputedStyle(block).display === "inline") block = block.parentElement ?? editor;
    if (lastBlock && block !== lastBlock) text += "\n";
    lastBlock = block;
    const start = text.length;
    // A break that ends its block only holds the line open.
    text += node instanceof Text ? node.data : node.nextSibling ? "\n" : "";
    pieces.push({ node, start, end: node instanceof Text ? text.length : start });
  }
  return { text, pieces };
}

/** @param {Element} element */
function selectionFor(element) {
  const root = /** @type {{ getSelection?: () => Selection | null }} */ (element.getRootNode());
  return root.getSelection?.() ?? null;
}

/**
 * The text before the selection, in it, and after it.
 * @param {Element} element
 */
export function caretIn(element) {
  /** @param {string} text @param {number} start @param {number} end */
  const cut = (text, start, end) => {
    const shown = withoutCards(text);
    return [shown.slice(0, start), shown.slice(start, end), shown.slice(end)];
  };
  if (isTextField(element)) {
    const { value, selectionStart: start, selectionEnd: end } = element;
    return start === null || end === null || isSecret(element) ? undefined : cut(value, start, end);
  }
  const selection = selectionFor(element);
  if (!(element instanceof HTMLElement) || !element.isContentEditable || !selection?.rangeCount) return;
  const { text, pieces } = layOut(element);
  /** @param {Node} container @param {number} offset */
  const indexOf = (container, offset) => {
    const own = pieces.find(({ node }) => node === container);
    if (own) return own.start + offset;
    const point = new Range();
    point.setStart(container, offset);
    const inside = pieces.find(({ node }) => container.contains(node) && point.comparePoint(node, 0) >= 0);
    return inside?.start ?? pieces.findLast(({ node }) => point.comparePoint(node, 0) < 0)?.end ?? 0;
  };
  const { startContainer, startOffset, endContainer, endOffset } = selection.getRangeAt(0);
  return cut(text, indexOf(startContainer, startOffset), indexOf(endContainer, endOffset));
}

/** @param {Step} step */
export async function selectText(step) {
  const element = elementOf(step.node);
  if (!(element instanceof HTMLElement) || !step.span) return { failure: /** @type {const} */ ("gone") };
  const { text, pieces } = isTextField(element) ? { text: element.value, pieces: [] } : layOut(element);
  // The server counts characters, and the DOM counts UTF-16 units.
  const [start, end] = step.span.map((count) => [...text].slice(0, count).join("").length);
  if (isTextField(element)) {
    if (element.selectionStart === null) return { failure: /** @type {const} */ ("unfocusable") };
    element.setSelectionRange(start, end);
    return {};
  }
  /** @param {number} index @param {boolean} [leadsIn] @returns {[Node, number]} */
  const pointAt = (index, leadsIn) => {
    // New words take the formatting of the node that the selection starts in.
    const inside = leadsIn ? pieces.find((piece) => piece.start <= index && index < piece.end) : undefined;
    const piece = inside ?? pieces.find(({ end }) => end >= index) ?? pieces.at(-1);
    if (!piece) return [element, 0];
    const { node } = piece;
    if (node instanceof Text) return [node, Math.max(Math.min(index, piece.end) - piece.start, 0)];
    const parent = node.parentNode ?? element;
    return [parent, [...parent.childNodes].findIndex((child) => child === node)];
  };
  selectionFor(element)?.setBaseAndExtent(...pointAt(start, start < end), ...pointAt(end));
  // Editors learn of the selection from an event, and must have it before any typing.
  await new Promise((resolve) => setTimeout(resolve, 30));
  return {};
}

/**
 * Asks the focused editor for a paragraph of its own by offering it a pasted line break, which never sends a message.
 */
export async function splitParagraph() {
  const editor = focusedElement();
  const before = editor?.innerHTML;
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", "\n");
  editor?.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  await new Promise((resolve) => setTimeout(resolve, 30));
  return editor?.innerHTML !== before;
}
