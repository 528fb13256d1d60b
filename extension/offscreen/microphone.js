const RATE = 16000;
const RETRY_MS = 2000;
const STALLED_MS = 5000;
const UNFILTERED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };

/** @typedef {"on" | "missing" | "denied" | "busy"} State */

/** @type {Record<string, State>} */
const STATE_OF_ERROR = { NotAllowedError: "denied", NotFoundError: "missing" };

export async function inputDevices() {
  return (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "audioinput");
}

/** Streams the chosen microphone, or else the default one, and keeps trying while there is none. */
export class Microphone {
  /** @type {AbortController | undefined} */
  #opened;
  #label = "";
  /** @type {AudioWorkletNode | undefined} */
  #framer;

  /**
   * @param {(pcm: ArrayBuffer) => void} onSound
   * @param {(state: State) => void} onState
   */
  constructor(onSound, onState) {
    this.onSound = onSound;
    this.onState = onState;
  }

  async open() {
    this.close();
    const { signal } = (this.#opened = new AbortController());
    /** @type {State | undefined} */
    let failure;
    while (!signal.aborted) {
      try {
        await this.#stream(signal);
        failure = undefined;
      } catch (error) {
        const state = STATE_OF_ERROR[/** @type {Error} */ (error).name] ?? "busy";
        if (state !== failure) this.onState((failure = state));
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  /** @param {string} label */
  choose(label) {
    if (label === this.#label) return;
    this.#label = label;
    this.open();
  }

  /**
   * The echo canceller muffles whoever speaks over a sound, even where there is no echo.
   * @param {boolean} bypassed
   */
  bypassCanceller(bypassed) {
    this.#framer?.port.postMessage(Number(bypassed));
  }

  close() {
    this.#opened?.abort();
  }

  /**
   * Resolves when the device goes away or `signal` aborts.
   * @param {AbortSignal} signal
   */
  async #stream(signal) {
    const chosen = this.#label ? (await inputDevices()).find(({ label }) => label === this.#label) : undefined;
    // Echo cancellation keeps out what the browser plays. The other filters only distort speech.
    const audio = { deviceId: chosen && { exact: chosen.deviceId }, channelCount: 1, ...UNFILTERED };
    const stream = await navigator.mediaDevices.getUserMedia({ audio: { ...audio, echoCancellation: true } });
    const raw = await navigator.mediaDevices.getUserMedia({ audio }).catch(() => stream);
    const [track] = stream.getAudioTracks();
    const context = new AudioContext({ sampleRate: RATE });
    /** @type {ReturnType<typeof setInterval> | undefined} */
    let watchdog;
    try {
      await context.audioWorklet.addModule("pcm-worklet.js");
      const framer = (this.#framer = new AudioWorkletNode(context, "pcm", { numberOfInputs: 2, numberOfOutputs: 0 }));
      let heardAt = performance.now();
      framer.port.onmessage = (event) => {
        heardAt = performance.now();
        this.onSound(event.data);
      };
      [stream, raw].forEach((source, input) => context.createMediaStreamSource(source).connect(framer, 0, input));
      if (signal.aborted) return;
      this.onState("on");
      await new Promise((resolve) => {
        // After the computer has slept, a device may fall silent without ending.
        watchdog = setInterval(() => performance.now() - heardAt > STALLED_MS && resolve(undefined), STALLED_MS);
        track.addEventListener("ended", resolve);
        signal.addEventListener("abort", resolve);
      });
    } finally {
      clearInterval(watchdog);
      for (const each of [track, ...raw.getTracks()]) each.stop();
      await context.close();
    }
  }
}
