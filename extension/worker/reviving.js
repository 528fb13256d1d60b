// Brings back the offscreen document, and a tab that has crashed.

import { readConnection } from "../pairing.js";
import { toServer } from "./reports.js";
import { activeTab } from "./tab.js";

const CRASHING_AGAIN_MS = 60000;

/** @type {Promise<unknown>} */
let opening = Promise.resolve();
/** @type {Map<number, number>} */
const crashedAt = new Map();

/** @param {boolean} isAgain whether one has been lost */
export function openOffscreenDocument(isAgain) {
  opening = opening
    .then(async () => {
      if ((await chrome.runtime.getContexts({ contextTypes: ["OFFSCREEN_DOCUMENT"] })).length) return;
      // The launcher says so when it loads the extension after a crash.
      const { returning } = await readConnection().catch(() => ({ returning: false }));
      await chrome.offscreen.createDocument({
        url: `offscreen/index.html${isAgain || returning ? "?again" : ""}`,
        // Playback as the only reason would have it closed after 30 silent seconds.
        reasons: ["USER_MEDIA", "AUDIO_PLAYBACK"],
        justification: "Streams the microphone to the Sayward server, and plays its replies.",
      });
    })
    .catch(console.error);
}

chrome.runtime.onConnect.addListener((port) => {
  if (port.sender?.tab) return port.disconnect();
  port.onMessage.addListener(() => {});
  port.onDisconnect.addListener(() => setTimeout(openOffscreenDocument, 200, true));
});

// Should the worker and the document die together, nothing else would start either.
chrome.alarms.create("revive", { periodInMinutes: 0.5 });
chrome.alarms.onAlarm.addListener(() => openOffscreenDocument(true));
// Listening for this is what makes Chrome start the worker with the browser.
chrome.runtime.onStartup.addListener(() => {});

chrome.debugger.onEvent.addListener(async ({ tabId, sessionId }, method) => {
  if (method !== "Inspector.targetCrashed" || sessionId || tabId !== (await activeTab()).id) return;
  const isAgain = Date.now() - (crashedAt.get(tabId) ?? 0) < CRASHING_AGAIN_MS;
  crashedAt.set(tabId, Date.now());
  if (!isAgain) await chrome.tabs.reload(tabId);
  toServer({ type: "recovered", what: isAgain ? "tab again" : "tab" });
});
chrome.tabs.onRemoved.addListener((tabId) => crashedAt.delete(tabId));
