// Reads one element's raw facts. The server works out what they mean.

import { idOf, lent, overlayHost, shadowOf } from "./dom.js";
import { pathOf } from "./frames.js";
import { eventsHeardBy } from "./listeners.js";
import { OPERABLE, exposedPoint, isOnScreen } from "./reach.js";
import { isSecret, rules, textOf, withoutCards, withoutSecrets } from "./secrets.js";
import { colourOf, hasOwnPointer, pictureOf } from "./styles.js";

/** @import { Box, Child, Facts } from "../protocol.js" */

/** In pixels. Smaller frames are trackers. */
const SMALLEST_FRAME = 10;
const ATTRIBUTES = new Set(rules.attributes);
const OPAQUE_TAGS = new Set(rules.opaque_tags);
const ADDRESSES = new Set(["action", "href", "src"]);

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isTextField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/**
 * @param {Element} element
 * @param {boolean} undrawn whether an ancestor has `display: none`
 * @returns {{ facts: Facts, inner: Element[], undrawn: boolean, shadow: ShadowRoot | null }}
 */
export function read(element, undrawn) {
  /** @type {Facts} */
  const facts = { id: idOf(element), tag: element.localName };
  /** @type {Element[]} */
  const inner = [];
  for (const name of element.getAttributeNames()) {
    if (!ATTRIBUTES.has(name) && !name.startsWith("aria-")) continue;
    if (name === "tabindex" && lent.has(element)) continue;
    const value = (ADDRESSES.has(name) ? withoutSecrets : withoutCards)(element.getAttribute(name) ?? "");
    (facts.attrs ??= {})[name] = value.slice(0, rules.max_attribute_length).toWellFormed();
  }
  if (!OPAQUE_TAGS.has(facts.tag) && element.firstChild) facts.children = list(element.childNodes, inner);
  const shadow = shadowOf(element);
  if (shadow) facts.shadow = list(shadow.childNodes, inner);
  if (element instanceof HTMLSlotElement) facts.assigned = list(element.assignedNodes(), []);
  addState(element, facts);
  const listens = eventsHeardBy(element);
  if (listens) facts.listens = listens;

  const style = undrawn ? undefined : getComputedStyle(element);
  const display = style?.display ?? "none";
  if (style ? display === "inline" || display === "contents" : element.matches("b, i, em, strong, span")) {
    facts.inline = true;
  }
  const shows = display === "contents" || (display !== "none" && element.checkVisibility({ visibilityProperty: true }));
  if (shows && style) {
    addStyle(element, facts, style);
    addGeometry(element, facts);
  } else facts.hidden = true;
  return { facts, inner, undrawn: display === "none", shadow };
}

/**
 * @param {Iterable<Node>} nodes
 * @param {Element[]} found collects the elements among them
 */
function list(nodes, found) {
  /** @type {Child[]} */
  const children = [];
  for (const node of nodes) {
    if (node instanceof Text) children.push(textOf(node).toWellFormed());
    else if (node instanceof Element && node !== overlayHost) {
      children.push(idOf(node));
      found.push(node);
    }
  }
  return children;
}

/**
 * @param {Element} element
 * @param {Facts} facts
 */
function addState(element, facts) {
  if ((isTextField(element) || element instanceof HTMLSelectElement) && element.matches(":user-invalid")) {
    facts.invalid = element.validationMessage.toWellFormed();
  }
  if (element instanceof HTMLOptionElement) {
    facts.value = withoutCards(element.value).toWellFormed();
    if (element.selected) facts.checked = true;
  } else if (isTextField(element) && element.type !== "hidden") {
    if (element instanceof HTMLInputElement && element.checked) facts.checked = true;
    if (isSecret(element)) facts.secret = true;
    // Of a secret, only the length leaves the page, so that typing into it can be confirmed.
    facts.value = facts.secret ? "•".repeat(element.value.length) : withoutCards(element.value).toWellFormed();
  }
}

/**
 * @param {Element} element
 * @param {Facts} facts
 * @param {CSSStyleDeclaration} style
 */
function addStyle(element, facts, style) {
  const [{ cursor }, picture] = [style, pictureOf(element, style)];
  if (cursor === "pointer") facts.pointer = true;
  if (hasOwnPointer(element, cursor)) facts.own_pointer = true;
  if (picture) facts.picture = picture;
  const colour = colourOf(element, style);
  if (colour) facts.colour = colour;
}

/**
 * @param {Element} element
 * @param {Facts} facts
 */
function addGeometry(element, facts) {
  const box = element.getBoundingClientRect();
  facts.box = /** @type {Box} */ ([box.left + scrollX, box.top + scrollY, box.width, box.height].map(Math.round));
  const inner = element.matches("iframe, frame") && /** @type {HTMLIFrameElement} */ (element).contentWindow;
  if (inner && box.width > SMALLEST_FRAME && box.height > SMALLEST_FRAME) facts.frame = pathOf(inner);
  const hasSign = facts.pointer || facts.own_pointer || facts.listens || inner;
  if (isOnScreen(box) && (hasSign || element.matches(OPERABLE)) && !exposedPoint(element, true)) facts.covered = true;
}
