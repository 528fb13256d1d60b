// Plays Sayward's speech and sounds. The echo canceller knows only of what the browser plays.

/** @import { Play } from "../protocol.js" */

/** Speech is turned down while the person speaks, so that they are heard over it. */
const DUCKED = 0.2;

const speech = new Audio();
// The first call finds no voices, and only starts loading them.
speechSynthesis.getVoices();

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

/**
 * Sayward's own voice is the server's. This makes do with a low note, and a voice of the system's if it has one.
 * @param {string} words
 */
export function sayWithoutServer(words) {
  const context = new AudioContext();
  const note = new OscillatorNode(context, { frequency: 196 });
  note.connect(new GainNode(context, { gain: 0.15 })).connect(context.destination);
  note.onended = () => context.close();
  note.start();
  note.stop(0.4);
  const voice = speechSynthesis.getVoices().find(({ localService, lang }) => localService && lang.startsWith("en"));
  if (voice) speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { voice }));
}
