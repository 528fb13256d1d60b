// Gives up on a page that is past the limits, before reading it would freeze the tab.

import { MOST_ELEMENTS, MOST_MARKUP_BYTES, MOST_NESTING, MOST_TEXT_CHARACTERS } from "../protocol.js";
import { fetchOwn, shadowOf } from "./dom.js";
import { isTextField } from "./facts.js";

/** @import { Excess, Size } from "../protocol.js" */

const OPAQUE_TAGS = new Set((await (await fetchOwn("dom-rules.json")).json()).opaque_tags);

export class TooLarge extends Error {
  /** @param {Excess} excess */
  constructor(excess) {
    super(excess);
    this.excess = excess;
  }
}

/** @param {Partial<Size>} _ */
export function checkSize({ elements = 0, text = 0, markup = 0 }, depth = 0) {
  if (elements > MOST_ELEMENTS) throw new TooLarge("elements");
  if (text > MOST_TEXT_CHARACTERS) throw new TooLarge("text");
  if (markup > MOST_MARKUP_BYTES) throw new TooLarge("markup");
  if (depth > MOST_NESTING) throw new TooLarge("nesting");
}

/**
 * The characters that reading an element would copy, once they are known to be few enough.
 * @param {Element} element
 */
export function checkedTextLength(element) {
  let [nodes, text] = [0, isTextField(element) && element.type !== "hidden" ? element.value.length : 0];
  for (const holder of [OPAQUE_TAGS.has(element.localName) ? null : element, shadowOf(element)]) {
    // There may be a run of text on each side of an element.
    for (let node = holder?.firstChild; node && nodes <= 2 * MOST_ELEMENTS + 1; node = node.nextSibling) {
      nodes++;
      if (node instanceof Text) text += node.length;
    }
  }
  checkSize({ elements: (nodes - 1) / 2, text });
  return text;
}

/**
 * At least its length in UTF-8.
 * @param {string} json
 */
export function bytesOf(json) {
  return json.length * (/[\u0080-\uffff]/.test(json) ? 3 : 1);
}
