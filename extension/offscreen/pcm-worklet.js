// One message holds one frame of the server's voice-activity model: 32 ms.
const FRAME = 512;

class Pcm extends AudioWorkletProcessor {
  #frame = new Int16Array(FRAME);
  #filled = 0;
  #input = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }) => (this.#input = data);
  }

  /** @param {Float32Array[][]} inputs */
  process(inputs) {
    for (const sample of inputs[this.#input][0] ?? []) {
      this.#frame[this.#filled++] = Math.max(-1, Math.min(1, sample)) * 32767;
      if (this.#filled === FRAME) {
        this.port.postMessage(this.#frame.buffer, [this.#frame.buffer]);
        this.#frame = new Int16Array(FRAME);
        this.#filled = 0;
      }
    }
    return true;
  }
}

registerProcessor("pcm", Pcm);
