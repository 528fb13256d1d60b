// The debugger's half of page/listeners.js.

import { Failed, attach, devtools } from "./tab.js";

/**
 * Runs in the page's own world. All that a page could do by meddling is to misreport its own listeners.
 * @param {string} channel
 */
function collect(channel) {
  /** @type {EventTarget[]} */
  const shown = [];
  const note = (/** @type {Event} */ event) => shown.push(event.composedPath()[0]);
  const windows = [/** @type {Window} */ (window)];
  for (const frame of windows) {
    frame.addEventListener(channel, note, true);
    frame.dispatchEvent(new Event(`${channel} ready`));
    frame.removeEventListener(channel, note, true);
    // A frame from another origin has no prototype here.
    windows.push(...Array.from({ length: frame.length }, (_, n) => frame[n]).filter((inner) => inner && Object.getPrototypeOf(inner)));
  }
  return shown;
}

/** @type {(tabId: number, method: string, params: Record<string, unknown>) => Promise<any>} */
const ask = devtools;

/**
 * The event types that are listened for on each element that the page shows, in order.
 * A page that the debugger is kept out of is still reported, without them.
 * @param {number} tabId
 * @param {{ channel: string, turns: number }} asking
 * @returns {Promise<string[][]>}
 */
export async function listenersOfShown(tabId, { channel, turns }) {
  try {
    await attach(tabId);
    const types = await listenersByNode(tabId);
    const expression = `(${collect})(${JSON.stringify(channel)})`;
    const serializationOptions = { serialization: "deep", maxDepth: 1 };
    const answers = [];
    for (let turn = 0; turn < turns; turn++) {
      const { result } = await ask(tabId, "Runtime.evaluate", { expression, serializationOptions, silent: true });
      release(tabId, result);
      const nodes = result.deepSerializedValue?.value;
      if (Array.isArray(nodes)) answers.push(...nodes.map((node) => types.get(node.value?.backendNodeId) ?? []));
    }
    return answers.map((listeners) => listeners.map(({ type }) => type));
  } catch (error) {
    if (error instanceof Failed && error.failure === "restricted") return [];
    throw error;
  }
}

/**
 * @param {number} tabId
 * @returns {Promise<Map<number, { type: string }[]>>}
 */
async function listenersByNode(tabId) {
  const { result } = await ask(tabId, "Runtime.evaluate", { expression: "document" });
  const { listeners } = await ask(tabId, "DOMDebugger.getEventListeners", { objectId: result.objectId, depth: -1, pierce: true });
  release(tabId, result);
  return Map.groupBy(listeners, (/** @type {{ type: string, backendNodeId: number }} */ one) => one.backendNodeId);
}

/**
 * @param {number} tabId
 * @param {{ objectId?: string }} remote
 */
function release(tabId, { objectId }) {
  devtools(tabId, "Runtime.releaseObject", { objectId }).catch(() => {});
}
