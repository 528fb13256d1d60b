// Keeps passwords, card numbers and codes inside the page. The server's page/secret_fields.py finds the same fields in saved pages.

import { fetchOwn } from "./dom.js";

/**
 * @type {{ attributes: string[], max_attribute_length: number, opaque_tags: string[], secret_attributes: string[],
 *   secret_pattern: string, label_attributes: string[], secret_label: string, plain_label: string,
 *   longest_label: number, steps_to_label: number, fewest_code_boxes: number,
 *   plain_types: string[], card_pattern: string, secret_parameter: string }}
 */
export const rules = await (await fetchOwn("dom-rules.json")).json();
const [SECRET, SECRET_LABEL, PLAIN_LABEL] = [rules.secret_pattern, rules.secret_label, rules.plain_label].map(
  (pattern) => new RegExp(pattern, "i"),
);
const CARD = new RegExp(rules.card_pattern, "g");
const PARAMETER = new RegExp(`([?&#;][\\w.%-]*?(?:${rules.secret_parameter})=)[^&#]+`, "gi");

/** A password stays secret after a "show password" button turns its field into a plain one. */
const secrets = new WeakSet();

/** @param {string} number */
function passesLuhn(number) {
  const digits = [...number.replace(/\D/g, "")].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return digits.reduce((sum, digit) => sum + (digit > 9 ? digit - 9 : digit), 0) % 10 === 0;
}

/**
 * The length stays the same, so that places in the text still hold.
 * @param {string} text
 */
export function withoutCards(text) {
  return text.replace(CARD, (number) => (passesLuhn(number) ? number.replace(/\d/g, "•") : number));
}

/** @param {string} address */
export function withoutSecrets(address) {
  return withoutCards(address.replace(PARAMETER, "$1•").replace(/(\/\/[^/:@]*:)[^/@]+@/, "$1•@"));
}

/**
 * A drawn card often has each group of digits in an element of its own.
 * @param {Text} node
 */
export function textOf(node) {
  const text = node.data.replace(/\s+/g, " ");
  const outer = /^ ?\d{4,6} ?$/.test(text) ? node.parentElement?.parentElement : null;
  const whole = outer && outer.childElementCount < 8 ? (outer.textContent ?? "").replace(/\s+/g, " ") : "";
  return withoutCards(whole) === whole ? withoutCards(text) : text.replace(/\d/g, "•");
}

/**
 * Its own labels, or else the words just before it.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function labelsOf(field) {
  const root = /** @type {Document} */ (field.getRootNode());
  const named = (field.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => root.getElementById?.(id));
  const own = [...(field.labels ?? []), ...named].map((label) => label?.textContent ?? "");
  /** @type {Node | null} */
  let node = field;
  for (let steps = 0; node && !own.some(Boolean) && steps < rules.steps_to_label; steps++) {
    if (!node.previousSibling) node = node.parentNode;
    else if ((node = node.previousSibling) instanceof Element && (node.matches("input") || node.querySelector("input"))) break;
    else own.push(node.textContent?.trim() ?? "");
  }
  return [...own, ...rules.label_attributes.map((name) => field.getAttribute(name) ?? "")];
}

/**
 * One of a row of boxes that each take one character of a code.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
function isCodeBox(field) {
  if (field.maxLength !== 1) return false;
  const row = field.parentElement?.parentElement?.parentElement ?? field.parentElement;
  return (row?.querySelectorAll("input[maxlength='1']").length ?? 0) >= rules.fewest_code_boxes;
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
function looksSecret(field) {
  if (rules.plain_types.includes(field.type)) return false;
  const clues = rules.secret_attributes.map((name) => field.getAttribute(name) ?? "");
  const isMasked = /disc|circle|square/.test(getComputedStyle(field).getPropertyValue("-webkit-text-security"));
  if (isMasked || SECRET.test(clues.join(" ")) || isCodeBox(field)) return true;
  if (field instanceof HTMLTextAreaElement || field.type === "email") return false;
  const isCard = /^[\d\s-]+$/.test(field.value) && withoutCards(field.value) !== field.value;
  const labels = labelsOf(field).map((label) => label.replace(/\s+/g, " "));
  const short = labels.filter((text) => text.length <= rules.longest_label);
  return isCard || short.some((text) => SECRET_LABEL.test(text) && !PLAIN_LABEL.test(text));
}

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function isSecret(field) {
  if (!secrets.has(field) && looksSecret(field)) secrets.add(field);
  return secrets.has(field);
}
