import { elementAt, focusedElement, lineage } from "./dom.js";
import { isOnScreen } from "./reach.js";

/** @import { Step } from "../protocol.js" */

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0], top: [0, -1], bottom: [0, 1],
};

/**
 * Scrolls the first pane that can move: around the focus, under the middle of the screen, the page.
 * @param {Pick<Step, "value" | "screens">} step
 */
export function scroll(step) {
  const [across, down] = DIRECTIONS[step.value ?? "down"];
  const focused = focusedElement();
  const panes = [
    ...lineage(focused && isOnScreen(focused.getBoundingClientRect()) ? focused.parentElement : null),
    ...lineage(elementAt(innerWidth / 2, innerHeight / 2)),
  ].filter((element) => /auto|scroll/.test(getComputedStyle(element)[down ? "overflowY" : "overflowX"]));

  for (const pane of [...panes, document.scrollingElement ?? document.documentElement]) {
    const { scrollLeft, scrollTop } = pane;
    const width = Math.min(pane.clientWidth, innerWidth);
    const height = Math.min(pane.clientHeight, innerHeight);
    const distance = step.screens === null ? pane.scrollHeight : step.screens * (down ? height : width);
    pane.scrollBy({ left: across * distance, top: down * distance, behavior: "instant" });
    if (pane.scrollLeft !== scrollLeft || pane.scrollTop !== scrollTop) return {};
  }
  return { failure: /** @type {const} */ ("edge") };
}

const TICK_MS = 25;
/** @type {ReturnType<typeof setInterval> | undefined} */
let ticker;

/** @param {[string, number] | null | undefined} order a direction and screens a second, or nothing to stop */
export function keepScrolling(order) {
  clearInterval(ticker);
  if (!order) return;
  const [value, speed] = order;
  let owed = 0;
  ticker = setInterval(() => {
    owed += (speed * TICK_MS) / 1000;
    // Less than a pixel would be lost to rounding.
    if (owed * innerHeight < 1.5 || document.hidden) return;
    scroll({ value, screens: Math.min(owed, 0.1) });
    owed = 0;
  }, TICK_MS);
}
