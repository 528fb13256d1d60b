// Finding words, playing media, and other steps that need no particular element.

import { focusedElement } from "./dom.js";
import { isTextField } from "./facts.js";
import { withoutCaption } from "./overlay.js";

/** @import { Step } from "../protocol.js" */

const NOTHING = { failure: /** @type {const} */ ("edge") };
const SKIP_SECONDS = 10;
const VOLUME_STEP = 0.2;

let sought = "";

/** @param {Step} step */
export function find(step) {
  if (step.value) getSelection()?.removeAllRanges();
  sought = step.value ?? sought;
  // The caption shows the very words that are sought.
  if (!sought || !withoutCaption(() => window.find(sought, false, step.action === "find_previous", true))) return NOTHING;
  getSelection()?.anchorNode?.parentElement?.scrollIntoView({ block: "center", behavior: "instant" });
  return {};
}

/** @type {Record<string, (player: HTMLMediaElement) => unknown>} */
const MEDIA_ACTIONS = {
  play: (player) => player.play(),
  pause: (player) => player.pause(),
  mute: (player) => (player.muted = true),
  unmute: (player) => (player.muted = false),
  ahead: (player) => (player.currentTime += SKIP_SECONDS),
  behind: (player) => (player.currentTime -= SKIP_SECONDS),
  louder: (player) => (player.volume = Math.min(player.volume + VOLUME_STEP, 1)),
  quieter: (player) => (player.volume = Math.max(player.volume - VOLUME_STEP, 0)),
};

/**
 * Acts on the player that is sounding, or else one that has been started, or else the largest.
 * @param {Step} step
 */
export async function media(step) {
  /** @param {HTMLMediaElement} player */
  const rank = (player) =>
    (!player.paused && !player.muted ? 2e9 : 0) + (player.currentTime && !player.loop ? 1e9 : 0) + player.offsetWidth;
  const players = /** @type {HTMLMediaElement[]} */ ([...document.querySelectorAll("video, audio")]);
  const [player] = players.sort((a, b) => rank(b) - rank(a));
  try {
    await MEDIA_ACTIONS[step.value ?? ""](player);
    return {};
  } catch {
    return NOTHING;
  }
}

export function expectSelection() {
  const focused = focusedElement();
  const inField = focused && isTextField(focused) && focused.selectionStart !== focused.selectionEnd;
  return inField || getSelection()?.toString() ? {} : NOTHING;
}

/** The browser's own menu cannot be reached by voice, so only a page's menu may open. */
export function keepOutBrowserMenu() {
  addEventListener("contextmenu", (event) => event.preventDefault(), { once: true, signal: AbortSignal.timeout(2000) });
}

/** @param {[number, number]} shares of the screen's width and height */
export function pointAt([across, down]) {
  return { x: across * innerWidth, y: down * innerHeight };
}
