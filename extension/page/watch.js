// Notices that the page may have changed.

import { overlayHost } from "./dom.js";

// Styles, scrolling and typing change a page without touching its tree.
const EVENTS = [
  "input", "change", "focusin", "focusout", "selectionchange", "scroll", "resize", "load", "toggle",
  "transitionend", "animationend", "pageshow", "DOMContentLoaded",
];
const SHORTEST_WAIT_MS = 200;
/** Waiting this many times as long as a scan takes keeps a restless page cheap. */
const WAIT_PER_SCAN = 80;
const STILL_MS = 120;
const STILLNESS_LIMIT_MS = 1500;

let changed = true;
let changedAt = 0;
let wait = SHORTEST_WAIT_MS;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;
/** Elements whose own content changed, and those under which any style may have. */
let mutations = { touched: new WeakSet(), restyled: new WeakSet() };
/** @type {WeakSet<Document | ShadowRoot>} */
const watched = new WeakSet();

function notice() {
  changedAt = performance.now();
  if (changed) return;
  changed = true;
  timer = setTimeout(() => chrome.runtime?.sendMessage({ type: "page-changed" }), wait);
}

const observer = new MutationObserver((records) => {
  records.forEach(remember);
  if (records.some(matters)) notice();
});

/** @param {MutationRecord} record */
function remember({ type, target, addedNodes }) {
  const holder = type === "characterData" ? target.parentNode : target;
  const element = holder instanceof ShadowRoot ? holder.host : holder;
  if (element) mutations[type === "attributes" ? "restyled" : "touched"].add(element);
  for (const added of addedNodes) mutations.restyled.add(added);
}

/** Those since the last call. */
export function takeMutations() {
  const result = mutations;
  mutations = { touched: new WeakSet(), restyled: new WeakSet() };
  return result;
}

/**
 * A gauge that moves all the time would keep a page from ever seeming still.
 * @param {MutationRecord} record
 */
function matters({ target, addedNodes }) {
  const isGauge = target instanceof HTMLMeterElement || target instanceof HTMLProgressElement;
  return !isGauge && target !== overlayHost && addedNodes[0] !== overlayHost;
}

/** @param {Document | ShadowRoot} root */
export function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  const target = root === document ? window : root;
  for (const type of EVENTS) target.addEventListener(type, notice, { capture: true, passive: true });
}

/** Whether anything was noticed since the last call. */
export function takeChange() {
  const result = changed;
  changed = false;
  clearTimeout(timer);
  return result;
}

/** @param {number} milliseconds */
export function recordScanCost(milliseconds) {
  wait = Math.max(SHORTEST_WAIT_MS, milliseconds * WAIT_PER_SCAN);
}

export async function stillness() {
  const began = performance.now();
  for (let quiet = 0; quiet < STILL_MS && performance.now() - began < STILLNESS_LIMIT_MS; ) {
    await new Promise((resolve) => setTimeout(resolve, STILL_MS - quiet));
    quiet = performance.now() - Math.max(changedAt, began);
  }
}

watch(document);
