// Reports what differs from the last report.

import { firstId, focusedElement, idOf } from "./dom.js";
import { caretIn } from "./editing.js";
import { setPath, tokenOf } from "./frames.js";
import { channel, prepareAsking, takeAnswers } from "./listeners.js";
import { TooLarge } from "./size.js";
import { withoutCards, withoutSecrets } from "./secrets.js";
import { readAgain, walk } from "./walk.js";
import { recordScanCost, takeChange } from "./watch.js";

/** @import { Excess, Size } from "../protocol.js" */

/** Handing over more elements at once would block the page. */
const NODES_A_PART = 2500;

const documentId = crypto.getRandomValues(new Uint32Array(2)).join("-");
/**
 * Facts that the report in progress has still to hand over.
 * @type {string[]}
 */
let unsent = [];
/**
 * A walk that the worker gave up on must end before the next begins.
 * @type {Promise<unknown>}
 */
let walking = Promise.resolve();
let sentView = "";
/**
 * A walk whose report waits until the worker has told of the page's listeners.
 * @type {{ found: Awaited<ReturnType<typeof walk>>, began: number } | undefined}
 */
let walked;
/**
 * The path of each frame that shows, with its element's id.
 * @type {[string, number][]}
 */
let frames = [];
/** This document's, with those that came before it in the last report. */
let size = { elements: 0, text: 0, markup: 0 };
/**
 * The limit that the last walk stopped at.
 * @type {Excess | undefined}
 */
let excess;

function about() {
  const inner = frames.map(([path, holder]) => ({ path, holder, token: tokenOf(holder) }));
  return { document: documentId, firstId, size, excess, frames: inner };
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
 * @param {"noticed" | "now" | "rest" | "frames" | string[][]} what "rest" asks for the next part of a report that said
 *   there was `more`, and "frames" only for the frames' tokens. Lists of events release one that was `asking` for them
 * @param {string} path this document's
 * @param {Size} before the size of the page's documents that come before this one
 * @returns {Promise<ReturnType<typeof about> & { json?: string, more?: boolean, asking?: { channel: string, turns: number } }>}
 */
export async function scan(held, what, path, before) {
  const whole = held !== documentId;
  setPath(path);
  if (what === "frames") return about();
  if (what === "rest") return whole ? about() : part(",");
  if (Array.isArray(what) && walked) {
    // Of two reports of one element, the later stands.
    walked.found.nodes.push(...readAgain(takeAnswers(what)));
    return firstPart(walked, whole, path);
  }
  if (!takeChange() && what === "noticed" && (!whole || excess)) return about();
  const began = performance.now();
  const turn = walking.then(() => walk(whole, what === "now", before));
  walking = turn.catch(() => {});
  try {
    walked = { found: await turn, began };
    [size, excess] = [walked.found.size, undefined];
  } catch (error) {
    if (!(error instanceof TooLarge)) throw error;
    excess = error.excess;
    recordScanCost(performance.now() - began);
    return about();
  }
  const turns = Array.isArray(what) ? 0 : prepareAsking(walked.found.nearby, what === "now");
  return turns ? { ...about(), asking: { channel, turns } } : firstPart(walked, whole, path);
}

/**
 * @param {NonNullable<typeof walked>} _
 * @param {boolean} whole
 * @param {string} path
 */
function firstPart({ found, began }, whole, path) {
  walked = undefined;
  const view = JSON.stringify(readView());
  const same = !whole && !found.nodes.length && !found.removed.length && view === sentView;
  [unsent, frames, sentView] = [found.nodes, found.frames, view];
  recordScanCost(performance.now() - began);
  if (same) return about();
  const kind = whole ? `"type":"snapshot"` : `"type":"changes","removed":[${found.removed}]`;
  return part(`{${kind},"frame":"${path}","document":"${documentId}","view":${view},"nodes":[`);
}

/** @param {string} opening */
function part(opening) {
  const nodes = unsent.splice(0, NODES_A_PART);
  const more = unsent.length > 0;
  return { ...about(), json: `${opening}${nodes}${more ? "" : "]}"}`, more };
}

function readView() {
  const focused = focusedElement();
  return {
    url: withoutSecrets(location.href),
    title: withoutCards(document.title).toWellFormed(),
    locale: navigator.language,
    incognito: chrome.extension.inIncognitoContext,
    root: document.documentElement ? idOf(document.documentElement) : -1,
    viewport: [Math.round(scrollX), Math.round(scrollY), innerWidth, innerHeight],
    focus: focused && idOf(focused),
    caret: focused && caretIn(focused)?.map((text) => text.toWellFormed()),
  };
}
