// What style rules say of an element: that it gets a pointer cursor of its own, and the picture that it shows.

const PICTURE_PROPERTIES = ["content", "background-image", "mask-image"];
const LONGEST_FILE_NAME = 60;

/** @typedef {{ read: number, selectors: string[] }} Reading */

/** @type {WeakMap<CSSStyleSheet, Reading>} */
const readings = new WeakMap();
/** Selectors for what gets a pointer cursor when hovered, and at all times. */
let [whenHovered, always] = ["", ""];

/** Reads the rules that are new, and yields after each so that the caller can pause. */
export function* readPointerRules() {
  /** @type {string[]} */
  const selectors = [];
  for (const sheet of [...document.styleSheets, ...document.adoptedStyleSheets]) {
    const reading = readings.get(sheet) ?? { read: 0, selectors: [] };
    readings.set(sheet, reading);
    for (const rules = rulesOf(sheet); reading.read < rules.length; reading.read++) {
      reading.selectors.push(...pointerSelectors(rules[reading.read], ":root"));
      yield;
    }
    if (!sheet.disabled) selectors.push(...reading.selectors);
  }
  const isHover = (/** @type {string} */ selector) => /(?<!:not\(|\\):hover/.test(selector);
  whenHovered = selectors.filter(isHover).join().replaceAll(/(?<!\\):hover/g, ":is(*)");
  always = selectors.filter((selector) => !isHover(selector)).join();
}

/** @param {CSSStyleSheet | null} sheet */
function rulesOf(sheet) {
  try {
    return sheet?.cssRules ?? [];
  } catch {
    // It comes from another site.
    return [];
  }
}

/**
 * @param {CSSRule} rule
 * @param {string} outer the selector that it is nested in
 * @returns {string[]}
 */
function pointerSelectors(rule, outer) {
  if (rule instanceof CSSImportRule) return [...rulesOf(rule.styleSheet)].flatMap((inner) => pointerSelectors(inner, outer));
  if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
  const isStyle = rule instanceof CSSStyleRule;
  const points = isStyle && rule.style.cursor === "pointer";
  const nested = isStyle || rule instanceof CSSGroupingRule ? [...rule.cssRules] : [];
  if (!points && !nested.length) return [];
  const whole = isStyle ? rule.selectorText.replaceAll(/(?<!\\)&/g, `:is(${outer})`) : outer;
  // A rule for everything inside something singles nothing out.
  const own = points ? whole.split(/(?<!\\),(?![^([]*[)\]])/).filter((selector) => !/\*(:hover)?$/.test(selector)) : [];
  return [...own, ...nested.flatMap((inner) => pointerSelectors(inner, whole))];
}

/** @param {Element} element */
function isTextless(element) {
  return element instanceof SVGSVGElement || (!element.firstElementChild && !element.textContent?.trim());
}

/**
 * Whether a rule gives it a pointer cursor when hovered or, for an icon, rather than leave it to inherit one.
 * @param {Element} element
 * @param {string} cursor as it is now
 */
export function hasOwnPointer(element, cursor) {
  // Unlike a bare list, `:is` forgives a selector that it cannot parse.
  const fits = (/** @type {string} */ selectors) => selectors !== "" && element.matches(`:is(${selectors})`);
  return cursor !== "not-allowed" && (fits(whenHovered) || (cursor === "pointer" && isTextless(element) && fits(always)));
}

/**
 * The red, green and blue that an empty element or a shape is filled with.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function colourOf(element, style) {
  if (element instanceof SVGSVGElement || !isTextless(element) || element.matches("input, textarea, img")) return undefined;
  const fill = /^rgb\((\d+), (\d+), (\d+)\)$/.exec(element instanceof SVGElement ? style.fill : style.backgroundColor);
  return fill?.slice(1).map(Number);
}

/**
 * The name of the file or symbol that an element without text is drawn with.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 */
export function pictureOf(element, style) {
  if (!isTextless(element)) return undefined;
  const drawn = PICTURE_PROPERTIES.map((name) => style.getPropertyValue(name)).join();
  const address = element instanceof SVGUseElement ? element.href.baseVal : /url\("(?!data:|blob:)([^"]+)/.exec(drawn)?.[1];
  return address?.replace(/\?[^#]*/, "").split(/[/#]/).at(-1)?.slice(0, LONGEST_FILE_NAME).toWellFormed();
}
