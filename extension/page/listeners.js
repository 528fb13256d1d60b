// Learns which events the page's scripts listen for on each element. Only the debugger can tell, and it has its own
// ids for elements. So worker/listeners.js waits in the page's world, and is shown them by events with a secret name.

/** The page gets its thread back after this many. */
const ELEMENTS_A_TURN = 300;
/** A script may bind to an element some time after adding it. */
const BINDING_MS = 2000;
const MOST_TYPES = 20;
const PRESSES = new Set(["click", "mousedown", "mouseup", "pointerdown", "pointerup"]);
/** These are controls, or are not, whatever listens to them. */
const PLAIN = "html, head, head *, body, script, style, br, a[href], button, input, select, option, textarea";

export const channel = crypto.getRandomValues(new Uint32Array(4)).join("-");
/** @type {WeakMap<Element, string[]>} */
const types = new WeakMap();
/**
 * Until when each element is worth asking about again. Zero once it is not.
 * @type {WeakMap<Element, number>}
 */
const doubts = new WeakMap();
/** @type {Element[]} */
let waiting = [];
/** @type {Element[]} */
let shown = [];

/**
 * Given only if a press or a key is among them.
 * @param {Element} element
 */
export function eventsHeardBy(element) {
  return types.get(element);
}

/** @param {Element} element */
export function hearsPress(element) {
  return types.get(element)?.some((type) => PRESSES.has(type)) ?? false;
}

/**
 * @param {Element[]} elements
 * @param {boolean} thorough whether to ask again about those that are still new
 * @returns {number} how many turns the asking will take
 */
export function prepareAsking(elements, thorough) {
  shown = [];
  waiting = (isReachable() ? elements : []).filter((element) => (thorough ? doubts.get(element) !== 0 : !doubts.has(element)));
  waiting = waiting.filter((element) => !element.matches(PLAIN) && !isSealed(element));
  // Opening a document anew drops its listeners, and adding one twice does nothing.
  addEventListener(`${channel} ready`, showSome);
  return Math.ceil(waiting.length / ELEMENTS_A_TURN);
}

/** The debugger works from the top document, which cannot look into a frame from another origin. */
function isReachable() {
  return [...location.ancestorOrigins].every((outer) => outer === origin);
}

/**
 * An event from inside a closed shadow root would seem to come from its host.
 * @param {Node} node
 * @returns {boolean}
 */
function isSealed(node) {
  const root = node.getRootNode();
  return root instanceof ShadowRoot && (root.mode === "closed" || isSealed(root.host));
}

function showSome() {
  for (const element of waiting.splice(0, ELEMENTS_A_TURN).filter(({ isConnected }) => isConnected)) {
    shown.push(element);
    element.dispatchEvent(new Event(channel, { composed: true }));
  }
}

/**
 * @param {string[][]} answers the event types of each element that was shown
 * @returns {Element[]} those whose listeners differ
 */
export function takeAnswers(answers) {
  const now = performance.now();
  for (const element of [...shown, ...waiting]) {
    const doubt = document.readyState === "complete" ? doubts.get(element) : undefined;
    doubts.set(element, doubt === undefined ? now + BINDING_MS : doubt > now ? doubt : 0);
  }
  const answered = answers.length === shown.length ? shown : [];
  [waiting, shown] = [[], []];
  return answered.filter((element, index) => {
    const [before, all] = [types.get(element), answers[index].map((type) => type.toWellFormed())];
    const telling = all.filter((type) => PRESSES.has(type) || type === "keydown");
    if (telling.length) types.set(element, [...new Set([...telling, ...all])].slice(0, MOST_TYPES));
    else types.delete(element);
    return String(before) !== String(types.get(element));
  });
}
