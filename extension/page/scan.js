// Walks the page and reports what differs from the last walk. Comparing whole walks also catches
// what no mutation announces, such as a menu that a style rule reveals.

import { firstId, focusedElement, idOf } from "./dom.js";
import { caretIn } from "./editing.js";
import { read } from "./facts.js";
import { pathOf } from "./frames.js";
import { recordScanCost, takeChange, watch } from "./watch.js";

/** The page gets its thread back this often. */
const SLICE_MS = 25;

const documentId = crypto.getRandomValues(new Uint32Array(2)).join("-");
/**
 * Each element's facts, as last sent.
 * @type {Map<number, string>}
 */
let sent = new Map();
let sentView = "";
/**
 * The path of each frame that shows, with its element's id.
 * @type {[string, number][]}
 */
let frames = [];

function about() {
  return { document: documentId, firstId, frames };
}

/**
 * Refuses a step that was planned for another page.
 * @param {string} expected
 */
export function expectDocument(expected) {
  return expected === documentId ? {} : { failure: /** @type {const} */ ("gone") };
}

/**
 * @param {string} held the document that the server holds
 * @param {boolean} rescan
 * @returns {Promise<{ document: string, firstId: number, frames: [string, number][], json?: string }>}
 */
export async function scan(held, rescan) {
  const whole = held !== documentId;
  if (!takeChange() && !rescan && !whole) return about();
  const began = performance.now();
  const current = await walk();
  const nodes = [...current].filter(([id, facts]) => whole || sent.get(id) !== facts).map(([, facts]) => facts);
  const removed = [...sent.keys()].filter((id) => !current.has(id));
  const view = JSON.stringify(readView());
  const same = !whole && !nodes.length && !removed.length && view === sentView;
  [sent, sentView] = [current, view];
  recordScanCost(performance.now() - began);
  if (same) return about();
  const kind = whole ? `"type":"snapshot"` : `"type":"changes","removed":[${removed}]`;
  return { ...about(), json: `{${kind},"frame":"${pathOf(window)}","document":"${documentId}","view":${view},"nodes":[${nodes}]}` };
}

async function walk() {
  /** @type {Map<number, string>} */
  const found = new Map();
  /** @type {[Element, boolean][]} */
  const stack = document.documentElement ? [[document.documentElement, false]] : [];
  frames = [];
  let pauseAt = performance.now() + SLICE_MS;
  for (let next; (next = stack.pop()); ) {
    const { facts, inner, undrawn, shadow } = read(...next);
    found.set(facts.id, JSON.stringify(facts));
    if (facts.frame) frames.push([facts.frame, facts.id]);
    if (shadow && !sent.has(facts.id)) watch(shadow);
    for (const element of inner) stack.push([element, undrawn]);
    if (performance.now() > pauseAt) {
      await scheduler.yield();
      pauseAt = performance.now() + SLICE_MS;
    }
  }
  return found;
}

function readView() {
  const focused = focusedElement();
  return {
    url: location.href,
    title: document.title.toWellFormed(),
    locale: navigator.language,
    root: document.documentElement ? idOf(document.documentElement) : -1,
    viewport: [Math.round(scrollX), Math.round(scrollY), innerWidth, innerHeight],
    focus: focused && idOf(focused),
    caret: focused && caretIn(focused)?.map((text) => text.toWellFormed()),
  };
}
