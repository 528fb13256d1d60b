// What `sayward doctor` asks of the microphone and the loudspeakers. No sound leaves this document.

import { play } from "./loudspeaker.js";
import { Microphone, inputDevices } from "./microphone.js";

const LISTEN_MS = 2000;
const OPEN_MS = 10000;

/**
 * Listens for a moment, just as Sayward would.
 * @param {string} label
 * @returns {Promise<{ state: string, peak: number, devices: string[] }>} the peak is from 0 to 1
 */
export async function checkMicrophone(label) {
  let peak = 0;
  const { promise, resolve } = Promise.withResolvers();
  const microphone = new Microphone(
    (pcm) => (peak = Math.max(peak, ...Array.from(new Int16Array(pcm), (sample) => Math.abs(sample) / 2 ** 15))),
    (state) => {
      // The echo canceller can turn a quiet room into pure silence.
      microphone.bypassCanceller(true);
      setTimeout(resolve, state === "on" ? LISTEN_MS : 0, state);
    },
  );
  setTimeout(resolve, OPEN_MS, "busy");
  if (label) microphone.choose(label);
  else microphone.open();
  const state = await promise;
  microphone.close();
  return { state, peak, devices: (await inputDevices()).map((device) => device.label) };
}

/**
 * @param {string} sound a WAV file, in base 64
 * @returns {Promise<string[]>} the outputs' labels
 */
export async function checkLoudspeakers(sound) {
  const outputs = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "audiooutput");
  if (outputs.length) await play({ type: "play", request: 0, kind: "cue", sound, echoes: false });
  return outputs.map(({ label }) => label);
}
