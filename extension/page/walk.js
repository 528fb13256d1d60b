// Walks the page and finds the elements whose facts differ from the last walk. Visiting every element
// also catches what no mutation announces, such as a menu that a style rule reveals.

import { holds, isInView, levelWith, viewportNow } from "./boxes.js";
import { read } from "./facts.js";
import { bytesOf, checkSize, checkedTextLength } from "./size.js";
import { readPointerRules } from "./styles.js";
import { takeMutations, watch } from "./watch.js";

/** The page gets its thread back this often. */
const SLICE_MS = 8;
/** Up to this many elements, reading all of them is cheap. */
const SMALL_PAGE = 2000;
/** Up to this many, so is reading those that have moved. */
const LARGE_PAGE = 4000;
/** The debugger lists listeners for the whole page at once, which takes too long past this many elements. */
const HUGE_PAGE = 15000;
/** In pixels. The parts of anything taller are measured one by one. */
const TALLEST_ROW = 400;
/** Scripts change these without a mutation. */
const STATEFUL = new Set(["input", "textarea", "select", "option", "slot", "iframe", "frame"]);

/** @import { Box, Size } from "../protocol.js" */
/**
 * An element as it was last read. The last walk found it at `place`, which for one that rode is its row's.
 * `isHeld` says that it lay out of sight, within a parent no taller than a row.
 * @typedef {{ element: Element, id: number, json: string, inner: Entry[], undrawn: boolean, box: Box | undefined,
 *   frame: string | undefined, unsteady: boolean, deep: boolean, walk: number, text: number, markup: number,
 *   depth: number, seen: "read" | "measured" | "rode", place: Box | undefined, isHeld: boolean }} Entry
 */

/** @type {Map<Element, Entry>} */
const entries = new Map();
let walks = 0;

/** @param {Element} element */
function entryOf(element) {
  let entry = entries.get(element);
  if (!entry) {
    entry = {
      element, id: -1, json: "", inner: [], undrawn: false, box: undefined, frame: undefined, unsteady: true, deep: false,
      walk: 0, text: 0, markup: 0, depth: 0, seen: "read", place: undefined, isHeld: false,
    };
    entries.set(element, entry);
  }
  return entry;
}

/**
 * @param {Entry} entry
 * @param {boolean} isInUndrawn
 * @returns {boolean} whether its facts differ
 */
function reread(entry, isInUndrawn) {
  entry.text = checkedTextLength(entry.element);
  const { facts, inner, undrawn, shadow } = read(entry.element, isInUndrawn);
  const before = entry.json;
  if (shadow) watch(shadow);
  entry.deep ||= undrawn !== entry.undrawn;
  entry.id = facts.id;
  entry.json = JSON.stringify(facts);
  entry.markup = bytesOf(entry.json);
  entry.inner = inner.map(entryOf);
  entry.undrawn = undrawn;
  entry.box = entry.place = facts.box;
  entry.frame = facts.frame;
  entry.unsteady = Boolean(facts.covered) || STATEFUL.has(facts.tag);
  return entry.json !== before;
}

/**
 * Where an element is, if it is still out of sight and has kept its size. This costs far less than reading it.
 * @param {Element} element
 * @param {Box} box as last read, which is given back if it has not moved
 * @param {Box} viewport
 * @returns {Box | undefined}
 */
function placeUnseen(element, box, viewport) {
  const { x, y, width, height } = element.getBoundingClientRect();
  if (x + width > 0 && y + height > 0 && x < viewport[2] && y < viewport[3]) return undefined;
  if (Math.round(width) !== box[2] || Math.round(height) !== box[3]) return undefined;
  const [left, top] = [x + viewport[0], y + viewport[1]];
  return Math.abs(left - box[0]) < 1 && Math.abs(top - box[1]) < 1 ? box : [left, top, box[2], box[3]];
}

/**
 * Whether an element can be left as it was last read. If so, its `place` is noted.
 * @param {Entry} entry
 * @param {Box} viewport
 * @param {boolean} thorough whether to check for what hides an element without moving it
 */
function canWait(entry, viewport, thorough) {
  const { element, box } = entry;
  if (!box) return !element.checkVisibility({ visibilityProperty: true });
  entry.place = placeUnseen(element, box, viewport);
  // One new row at the top of a large page moves all the rest, which can wait until either place comes into view.
  if (entry.place !== box && (!entry.place || entries.size <= LARGE_PAGE || isInView(box, viewport))) return false;
  return !thorough || element.checkVisibility({ visibilityProperty: true });
}

/**
 * @param {Entry | null} parent
 * @param {Box | undefined} place
 * @param {Box} viewport
 */
function isHeldBy(parent, place, viewport) {
  const row = parent?.seen === "rode" ? undefined : parent?.place;
  return !!row && !!place && row[3] <= TALLEST_ROW && holds(row, place) && !isInView(place, viewport);
}

/**
 * Whether an element can be taken to be out of sight without measuring it, because the row that held it is.
 * @param {Entry} entry
 * @param {Entry} parent
 * @param {Box} viewport
 */
function ridesIn(entry, parent, viewport) {
  return entry.isHeld && parent.seen !== "read" && !!parent.place && !isInView(entry.box, viewport);
}

/**
 * The facts that differ, of elements that the last walk met.
 * @param {Element[]} elements
 */
export function readAgain(elements) {
  return elements.flatMap((element) => {
    const entry = entries.get(element);
    return entry && reread(entry, entry.undrawn) ? [entry.json] : [];
  });
}

/**
 * @param {boolean} whole whether to give every element, changed or not
 * @param {boolean} thorough
 * @param {Size} before the size of the page's documents that were walked before this one
 */
export async function walk(whole, thorough, before) {
  const size = { ...before };
  try {
    checkSize({ elements: size.elements + document.getElementsByTagName("*").length });
    return { ...(await visitAll(whole, thorough, size)), size };
  } catch (error) {
    // The mutations that it had yet to reach are lost.
    entries.clear();
    throw error;
  }
}

/**
 * @param {boolean} whole
 * @param {boolean} thorough
 * @param {Size} size grows by this document's
 */
async function visitAll(whole, thorough, size) {
  const { touched, restyled } = takeMutations();
  /** @type {{ nodes: string[], removed: number[], frames: [string, number][], nearby: Element[] }} */
  const found = { nodes: [], removed: [], frames: [], nearby: [] };
  const [readsAll, skims] = [entries.size <= SMALL_PAGE, entries.size > HUGE_PAGE && !thorough && !whole];
  /** @type {Entry[]} */
  const moved = [];
  /** @type {Box[]} */
  const fields = [];
  /** @type {[Entry, Entry | null][]} */
  const stack = document.documentElement ? [[entryOf(document.documentElement), null]] : [];
  let [pauseAt, viewport, visited] = [performance.now() + SLICE_MS, viewportNow(), 0];
  const pause = async () => {
    // Unlike scheduler.yield, this lets the page's own timers run.
    await scheduler.postTask(() => {});
    [pauseAt, viewport] = [performance.now() + SLICE_MS, viewportNow()];
  };
  for (const reading = readPointerRules(); !reading.next().done; ) if (performance.now() > pauseAt) await pause();
  walks++;
  for (let next; (next = stack.pop()); ) {
    const [entry, parent] = next;
    // An element that moves during the walk may be met twice.
    if (entry.walk === walks) continue;
    entry.walk = walks;
    entry.deep = (parent ? parent.deep : readsAll) || restyled.has(entry.element);
    const isInUndrawn = parent?.undrawn ?? false;
    const isDue = entry.deep || entry.unsteady || touched.has(entry.element);
    const rides = skims && !isDue && !!parent && ridesIn(entry, parent, viewport);
    const isRead = isDue || !(isInUndrawn || rides || canWait(entry, viewport, thorough));
    if ((isRead && reread(entry, isInUndrawn)) || whole) found.nodes.push(entry.json);
    entry.seen = isRead ? "read" : rides ? "rode" : "measured";
    if (rides) entry.place = parent.place !== parent.box ? parent.place : entry.box;
    else entry.isHeld = isHeldBy(parent, entry.place, viewport);
    if (entry.place !== entry.box) moved.push(entry);
    if (entry.unsteady && entry.box) fields.push(entry.box);
    entry.depth = (parent?.depth ?? 0) + 1;
    size.elements++;
    size.text += entry.text;
    size.markup += entry.markup;
    checkSize(size, entry.depth);
    if (entry.frame) found.frames.push([entry.frame, entry.id]);
    for (const inner of entry.inner) stack.push([inner, entry]);
    if (isRead && isInView(entry.box, viewport)) found.nearby.push(entry.element);
    if ((++visited % 32 === 0 || isRead) && performance.now() > pauseAt) await pause();
  }
  found.nearby = visited <= SMALL_PAGE ? [...entries.keys()] : found.nearby.slice(0, visited > HUGE_PAGE ? 0 : SMALL_PAGE);
  for (const entry of visited === entries.size ? [] : entries.values()) {
    if (entry.walk === walks) continue;
    entries.delete(entry.element);
    found.removed.push(entry.id);
  }
  // A field is always read, and would otherwise be captioned by whatever used to be where it now is.
  const isByField = levelWith(moved.length ? fields : []);
  for (const entry of moved.filter(({ box, place }) => box && place && (isByField(box) || isByField(place)))) {
    if (reread(entry, false)) found.nodes.push(entry.json);
    if (performance.now() > pauseAt) await pause();
  }
  return found;
}
