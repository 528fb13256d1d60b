// Holds the websocket and the sound, which a service worker cannot. All else is passed between the server and the worker.

import { duck, hush, play, sayWithoutServer } from "./loudspeaker.js";
import { Microphone, inputDevices } from "./microphone.js";
import { send, stayConnected } from "./socket.js";

/** @import { Play } from "../protocol.js" */

const MUFFLED_AFTER_MS = 600;
const FRAMES_A_TICK = 31;
/** Chrome stops a worker that has heard nothing for 30 seconds. */
const KEEP_AWAKE_MS = 20000;
const LOST = "Sayward has lost its server, and will go on when that is back.";

/** The welcome, for as long as the connection lasts. */
let connected = /** @type {{ type: "connected", server: string, ticket: string } | undefined} */ (undefined);
let usesSound = false;
let isReturning = new URLSearchParams(location.search).has("again");
let lastTrouble = "";
let sounding = 0;
let wantsBypass = false;
let isHearing = false;
let frames = 0;

/** @param {object} message */
function tellWorker(message) {
  chrome.runtime.sendMessage({ to: "worker", ...message }).catch(() => {});
}

/** Each end of this port learns at once when the other dies. Opening it starts the worker. */
function holdWorker() {
  const port = chrome.runtime.connect({ name: "offscreen" });
  const timer = setInterval(() => port.postMessage("awake"), KEEP_AWAKE_MS);
  port.onDisconnect.addListener(() => {
    // Reading the error marks it as handled.
    void chrome.runtime.lastError;
    clearInterval(timer);
    setTimeout(() => {
      holdWorker();
      if (connected) tellWorker(connected);
      send({ type: "recovered", what: "worker" });
    }, 100);
  });
}

const microphone = new Microphone(
  (pcm) => {
    if (frames++ % FRAMES_A_TICK === 0) send({ type: "tick", at: Date.now() });
    send(pcm);
  },
  async (state) => {
    const devices = (await inputDevices()).map(({ label }) => label).filter(Boolean);
    send({ type: "microphone", state, devices });
    if (state === "denied") tellWorker({ type: "microphone-denied" });
  },
);

/** @param {Play} message */
async function sound(message) {
  sounding++;
  wantsBypass = !message.echoes;
  chooseInput();
  await play(message);
  send({ type: "done", request: message.request, at: Date.now() });
  setTimeout(() => {
    wantsBypass &&= sounding > 1;
    sounding--;
    chooseInput();
  }, MUFFLED_AFTER_MS);
}

/** The two inputs are not quite in step, so the bypass does not end in the middle of a person's words. */
function chooseInput() {
  if (wantsBypass || sounding || !isHearing) microphone.bypassCanceller(wantsBypass);
}

chrome.runtime.onMessage.addListener((message, sender) => {
  if (message.to === "server" && !sender.tab) send(message.json);
});

holdWorker();
stayConnected({
  state: () => ({ asleep: localStorage.asleep === "true", returning: isReturning }),
  onOpen({ server, microphone: wantsSound }, ticket) {
    [usesSound, isReturning, lastTrouble] = [wantsSound, true, ""];
    tellWorker((connected = { type: "connected", server, ticket }));
    if (usesSound) microphone.open();
  },
  onMessage(message) {
    if (message.type === "play") return sound(message);
    if (message.type === "show" && usesSound) {
      microphone.choose(message.microphone);
      duck((isHearing = message.state === "hearing"));
      chooseInput();
      if (message.state !== "off") localStorage.asleep = message.state === "asleep";
    }
    tellWorker(message);
  },
  onClose(reason) {
    const trouble = reason || (connected ? LOST : "");
    connected = undefined;
    microphone.close();
    if (trouble === lastTrouble || !trouble) return;
    lastTrouble = trouble;
    hush();
    if (usesSound) sayWithoutServer(trouble);
    tellWorker({ type: "disconnected", reason: trouble });
  },
});
