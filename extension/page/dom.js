// Element ids, and ways round the DOM that see through shadow roots.

import { IDS_A_DOCUMENT } from "../protocol.js";

/** @type {WeakMap<Element, number>} */
const ids = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
const cleanup = new FinalizationRegistry((/** @type {number} */ id) => elements.delete(id));
export const firstId = window === top ? 0 : (1 + crypto.getRandomValues(new Uint32Array(1))[0] % 2 ** 22) * IDS_A_DOCUMENT;
let nextId = firstId;

/** Holds Sayward's overlay. It is not part of the page, and is never reported. */
export const overlayHost = /** @type {HTMLElement} */ (
  document.createElementNS("http://www.w3.org/1999/xhtml", "div")
);

/** @param {Element} element */
export function idOf(element) {
  let id = ids.get(element);
  if (id === undefined) {
    ids.set(element, (id = nextId++));
    elements.set(id, new WeakRef(element));
    cleanup.register(element, id);
  }
  return id;
}

/** @param {number | null} id */
export function elementOf(id) {
  const element = elements.get(id ?? -1)?.deref();
  return element?.isConnected ? element : undefined;
}

/** @param {Element} element */
export function shadowOf(element) {
  return element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
}

/**
 * The element and those that it is drawn inside, innermost first.
 * @param {Element | null | undefined} element
 */
export function* lineage(element) {
  while (element) {
    yield element;
    const parent = element.assignedSlot ?? element.parentNode;
    element = parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
}

/** @param {(root: Document | ShadowRoot) => Element | null} pick */
function innermost(pick) {
  let element = pick(document);
  for (let root; element && (root = shadowOf(element)); ) {
    const inner = pick(root);
    if (inner?.getRootNode() !== root) break;
    element = inner;
  }
  return element;
}

export function focusedElement() {
  return innermost((root) => root.activeElement);
}

/**
 * @param {number} x
 * @param {number} y
 */
export function elementAt(x, y) {
  return innermost((root) => root.elementFromPoint(x, y));
}

/**
 * Elements that have a `tabindex` only for as long as Sayward keeps the focus on them.
 * @type {WeakSet<Element>}
 */
export const lent = new WeakSet();

/** @param {HTMLElement | SVGElement} element */
export function lendFocus(element) {
  if (element.hasAttribute("tabindex")) return;
  const takeBack = () => {
    // The window as a whole may have lost the focus, and will give it back.
    if (element === focusedElement()) return;
    element.removeEventListener("blur", takeBack);
    element.removeAttribute("tabindex");
    lent.delete(element);
  };
  lent.add(element);
  element.tabIndex = -1;
  element.addEventListener("blur", takeBack);
  element.focus({ preventScroll: true });
  takeBack();
}

/** @param {string} name a file beside this one */
export function fetchOwn(name) {
  return fetch(new URL(name, import.meta.url));
}
