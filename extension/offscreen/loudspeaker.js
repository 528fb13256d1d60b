// Plays Sayward's speech and sounds. The echo canceller knows only of what the browser plays.

/** @import { Play } from "../protocol.js" */

/** Speech is turned down while the person speaks, so that they are heard over it. */
const DUCKED = 0.2;

const speech = new Audio();

/**
 * Resolves when the sound has ended, has been cut off, or cannot be played.
 * @param {Play} message
 */
export function play({ kind, sound }) {
  const audio = kind === "speech" ? speech : new Audio();
  if (kind === "speech") hush();
  if (!sound) return Promise.resolve();
  audio.src = `data:audio/wav;base64,${sound}`;
  return new Promise((resolve) => {
    audio.onended = audio.onerror = () => resolve(undefined);
    audio.play().catch(resolve);
  });
}

export function hush() {
  speech.pause();
  speech.dispatchEvent(new Event("ended"));
}

/** @param {boolean} isPersonSpeaking */
export function duck(isPersonSpeaking) {
  speech.volume = isPersonSpeaking ? DUCKED : 1;
}
