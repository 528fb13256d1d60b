// Draws the caption, the highlight and the numbers, in a closed shadow root above the page.

import { elementOf, fetchOwn, focusedElement, lineage, overlayHost } from "./dom.js";
import { isOnScreen } from "./reach.js";
import { keepScrolling } from "./scroll.js";

/** @import { Announce, Show } from "../protocol.js" */

const STATES = { listening: "Listening", hearing: "Hearing you", asleep: "Asleep", off: "Not listening" };
const FLASH_MS = 1200;
const MESSAGE_MS = 5000;
const IS_LINUX = navigator.userAgent.includes("Linux");
const ABOVE_THE_PAGE = ":modal, :popover-open";
const RING_GAP = 1;
/** Text runs right to its element's edge, where a control has padding. */
const READING_GAP = 5;
const BADGE_HEIGHT = 18;

const sheet = new CSSStyleSheet();
await sheet.replace(await (await fetchOwn("overlay.css")).text());
const root = overlayHost.attachShadow({ mode: "closed" });
root.adoptedStyleSheets = [sheet];

/**
 * @param {ParentNode} parent
 * @param {string} className
 * @param {string} [text]
 */
function add(parent, className, text = "") {
  const element = /** @type {HTMLElement} */ (overlayHost.cloneNode());
  element.className = className;
  element.textContent = text;
  parent.append(element);
  return element;
}

const layer = add(root, "layer");
layer.popover = "manual";
const marks = add(layer, "marks");
marks.ariaHidden = "true";
const grid = add(marks, "grid");
grid.hidden = true;
for (let cell = 1; cell <= 9; cell++) add(add(grid, "cell"), "number", String(cell));
const caption = add(layer, "caption");
// A frame draws only the marks on its own elements.
caption.hidden = window !== top;
const status = add(caption, "status");
add(status, "light");
const state = add(status, "state");
const heard = add(status, "heard");
const announcement = add(caption, "announcement");
const reply = add(announcement, "reply");
const tips = add(announcement, "tips");
// A screen reader is told only what it has not said by itself, so it must not read the caption.
caption.ariaHidden = "true";
// Nor may the page, which could otherwise search or select its text.
caption.inert = marks.inert = true;
const liveRegion = add(layer, "unseen");
liveRegion.ariaLive = "polite";

/**
 * Each mark on screen, with the element that it follows.
 * @type {Map<HTMLElement, Element>}
 */
const following = new Map();
/** @type {HTMLElement[]} */
let standing = [];
let frame = 0;

/** @param {Show} show */
export function display(show) {
  caption.dataset.state = show.state;
  caption.dataset.tone = show.tone;
  caption.dataset.size = show.size;
  caption.dataset.corner = show.corner;
  placeGrid(caption.hidden ? null : show.grid);
  keepScrolling(caption.hidden ? null : show.scrolling);
  state.textContent = [STATES[show.state], show.note].filter(Boolean).join(" · ");
  heard.textContent = show.heard && `“${show.heard}”`;
  reply.textContent = show.reply;
  if (tips.textContent !== show.tips.join("")) {
    tips.replaceChildren();
    for (const tip of show.tips) add(tips, "tip", tip);
  }
  const beingRead = elementOf(show.reading ?? null);
  if (show.follow && beingRead && !isComfortablyInView(beingRead)) {
    beingRead.scrollIntoView({ block: beingRead.clientHeight < innerHeight / 2 ? "center" : "nearest" });
  }
  // A ring that is still fading would be a second reading place.
  if (show.follow && beingRead) [...following.keys()].forEach(unmark);
  standing.forEach(unmark);
  standing = [
    mark(beingRead, "ring reading"),
    ...show.numbers.map((id, index) => mark(elementOf(id), "number", String(index + 1))),
    mark(elementOf(show.marked), "ring"),
  ].filter((made) => made !== undefined);
  if (!caption.hidden || standing.length) raise();
}

/** @param {Element} element */
function isComfortablyInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight - caption.offsetHeight;
}

/** @param {Announce} announcement */
export function announce({ text, interrupt }) {
  const notifier = /** @type {{ ariaNotify?: (text: string, options: object) => void }} */ (document);
  // On Linux a notification is a node that the page's next change removes, often before Orca has read it.
  const prefersRegion = IS_LINUX && isRegionExposed();
  if (notifier.ariaNotify && !prefersRegion) notifier.ariaNotify(text, { priority: interrupt ? "high" : "normal" });
  else {
    liveRegion.ariaLive = interrupt ? "assertive" : "polite";
    const message = add(liveRegion, "message");
    // Drawn by the style sheet, so that the page cannot search for the words.
    message.dataset.words = text;
    setTimeout(() => message.remove(), MESSAGE_MS);
  }
}

/** A modal dialog hides all else from a screen reader, and raising the layer makes the region anew. */
function isRegionExposed() {
  const isInDialog = [...lineage(focusedElement())].some((outer) => outer.matches(":modal, [aria-modal=true]"));
  return layer.matches(":popover-open") && !isInDialog && !document.querySelector(ABOVE_THE_PAGE);
}

/** @param {Show["grid"]} shares */
function placeGrid(shares) {
  grid.hidden = !shares;
  if (!shares) return;
  const [left, top, width, height] = shares.map((share, axis) => `${share * (axis % 2 ? innerHeight : innerWidth)}px`);
  Object.assign(grid.style, { left, top, width, height });
  // Numbers would hide what lies in cells this small, and their order is known by now.
  grid.classList.toggle("fine", shares[3] * innerHeight < 3 * BADGE_HEIGHT);
}

/** @param {() => boolean} search */
export function withoutCaption(search) {
  layer.hidden = true;
  const found = search();
  layer.hidden = false;
  return found;
}

/** @param {Element} element */
export function flash(element) {
  setTimeout(unmark, FLASH_MS, mark(element, "ring fading"));
  raise();
}

/**
 * @param {Element | undefined} element
 * @param {string} className
 * @param {string} [text]
 */
function mark(element, className, text) {
  if (!element) return;
  const made = add(marks, className, text);
  following.set(made, element);
  return made;
}

/** @param {HTMLElement} made */
function unmark(made) {
  following.delete(made);
  made.remove();
}

function raise() {
  if (!overlayHost.isConnected) document.documentElement.append(overlayHost);
  // The top layer is ordered by arrival, so this goes above any dialog opened since.
  if (document.querySelector(ABOVE_THE_PAGE)) layer.togglePopover(false);
  layer.togglePopover(true);
  follow();
}

function follow() {
  cancelAnimationFrame(frame);
  // All reads come before any write, so that the page is laid out once.
  const boxes = [...following].map(([made, element]) => {
    const isNumber = made.classList.contains("number");
    return { made, isNumber, box: (isNumber && element.getClientRects()[0]) || element.getBoundingClientRect() };
  });
  const { left, right, height } = caption.getBoundingClientRect();
  for (const { made, isNumber, box } of boxes) {
    made.hidden = !isOnScreen(box);
    if (isNumber) placeNumber(made, box);
    else placeRing(made, box);
  }
  const underCaption = boxes.filter(({ box }) => box.left < right && box.right > left && isOnScreen(box));
  const hiddenAtBottom = underCaption.filter(({ box }) => box.bottom > innerHeight - height - 20).length;
  const hiddenAtTop = underCaption.filter(({ box }) => box.top < height + 20).length;
  const prefersTop = caption.dataset.corner?.startsWith("top") ?? false;
  caption.classList.toggle("high", hiddenAtBottom === hiddenAtTop ? prefersTop : hiddenAtBottom > hiddenAtTop);
  if (following.size) frame = requestAnimationFrame(follow);
}

/**
 * A number sits left of a line of text, so that it cannot be read as the next line's, and on the
 * corner of anything taller.
 * @param {HTMLElement} badge
 * @param {DOMRect} box
 */
function placeNumber(badge, box) {
  const isLine = box.height < 1.6 * BADGE_HEIGHT;
  const [shift, top] = isLine ? ["100% + 2px", box.top + (box.height - BADGE_HEIGHT) / 2] : ["50%", box.top - 6];
  badge.style.translate = `max(1px, ${box.left}px - ${shift}) ${Math.max(top, 1)}px`;
}

/**
 * @param {HTMLElement} ring
 * @param {DOMRect} box
 */
function placeRing(ring, box) {
  const gap = ring.classList.contains("reading") ? READING_GAP : RING_GAP;
  ring.style.translate = `${box.left - gap}px ${box.top - gap}px`;
  ring.style.width = `${box.width + 2 * gap}px`;
  ring.style.height = `${box.height + 2 * gap}px`;
}

// A page in the background is no longer listened to, so it must not go on showing old numbers.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) standing.forEach(unmark);
});
