// Trusted mouse gestures.

import { devtools } from "./tab.js";

/** @typedef {{ x: number, y: number }} Point */

const DRAG_STOPS = 8;

/**
 * @param {number} tabId
 * @param {string} type
 * @param {Point} point
 * @param {object} [more]
 */
function mouse(tabId, type, { x, y }, more) {
  return devtools(tabId, "Input.dispatchMouseEvent", { type, x, y, ...more });
}

/**
 * @param {number} tabId
 * @param {Point} point
 */
export function hover(tabId, point) {
  return mouse(tabId, "mouseMoved", point);
}

/**
 * @param {number} tabId
 * @param {Point} point
 * @param {"left" | "middle" | "right"} [button]
 * @param {number} [times]
 */
export function click(tabId, point, button = "left", times = 1) {
  // Sent together, since a move sent alone waits for the next frame.
  const events = [hover(tabId, point)];
  for (let clickCount = 1; clickCount <= times; clickCount++) {
    events.push(...["mousePressed", "mouseReleased"].map((type) => mouse(tabId, type, point, { button, clickCount })));
  }
  return Promise.all(events);
}

/**
 * @param {number} tabId
 * @param {Point} from
 * @param {Point} to
 */
export async function drag(tabId, from, to) {
  // HTML drag and drop would hand the gesture to the system, so it is caught and finished here.
  /** @type {unknown} */
  let data;
  /** @type {Parameters<typeof chrome.debugger.onEvent.addListener>[0]} */
  const intercept = (_, method, params) => {
    if (method === "Input.dragIntercepted") ({ data } = /** @type {{ data: unknown }} */ (params));
  };
  chrome.debugger.onEvent.addListener(intercept);
  await devtools(tabId, "Input.setInterceptDrags", { enabled: true });
  try {
    await hover(tabId, from);
    await mouse(tabId, "mousePressed", from, { button: "left", clickCount: 1 });
    for (let stop = 1; stop <= DRAG_STOPS && !data; stop++) {
      const share = stop / DRAG_STOPS;
      const point = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      await mouse(tabId, "mouseMoved", point, { button: "left", buttons: 1 });
    }
    for (const type of data ? ["dragEnter", "dragOver", "drop"] : []) {
      await devtools(tabId, "Input.dispatchDragEvent", { type, x: to.x, y: to.y, data });
    }
    await mouse(tabId, "mouseReleased", to, { button: "left", clickCount: 1 });
  } finally {
    chrome.debugger.onEvent.removeListener(intercept);
    await devtools(tabId, "Input.setInterceptDrags", { enabled: false });
  }
}
