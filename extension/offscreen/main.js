// Holds the websocket, because Chrome stops an idle service worker. All that does not concern
// sound is passed between the server and the worker.

import { VERSION } from "../protocol.js";
import { duck, hush, play } from "./loudspeaker.js";
import { Microphone, inputDevices } from "./microphone.js";

const RETRY_MS = 1000;
const MUFFLED_AFTER_MS = 600;

/** @type {WebSocket | undefined} */
let socket;
let sounding = 0;

/** @param {string | ArrayBuffer} data */
function send(data) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(data);
}

/** @param {object} message */
function tellWorker(message) {
  chrome.runtime.sendMessage({ to: "worker", ...message });
}

const microphone = new Microphone(send, async (state) => {
  const devices = (await inputDevices()).map(({ label }) => label).filter(Boolean);
  send(JSON.stringify({ type: "microphone", state, devices }));
  if (state === "denied") tellWorker({ type: "microphone-denied" });
});

/** @param {import("../protocol.js").Play} message */
async function sound(message) {
  sounding++;
  microphone.bypassCanceller(!message.echoes);
  await play(message);
  send(JSON.stringify({ type: "done", request: message.request }));
  setTimeout(() => --sounding || microphone.bypassCanceller(false), MUFFLED_AFTER_MS);
}

async function connect() {
  /** @type {{ port: number, microphone: boolean }} */
  const settings = await (await fetch("../connection.json")).json();
  socket = new WebSocket(`ws://127.0.0.1:${settings.port}/socket`);
  socket.onopen = () => {
    send(JSON.stringify({ type: "hello", version: VERSION }));
    tellWorker({ type: "connected" });
    if (settings.microphone) microphone.open();
  };
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    if (message.type === "play") return sound(message);
    if (message.type === "show" && settings.microphone) microphone.choose(message.microphone);
    if (message.type === "show") duck(message.state === "hearing");
    tellWorker(message);
  };
  socket.onclose = (event) => {
    microphone.close();
    hush();
    tellWorker({ type: "disconnected", reason: event.reason });
    setTimeout(connect, RETRY_MS);
  };
}

chrome.runtime.onMessage.addListener((message, sender) => {
  if (message.to === "server" && !sender.tab) send(message.json);
});

connect();
