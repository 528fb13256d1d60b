// Keeps a websocket to the server. Nothing but the handshake passes either way until the server has proved the key.

import { newNonce, proofOf, readConnection } from "../pairing.js";
import { VERSION } from "../protocol.js";

/** @import { Connection } from "../pairing.js" */

const RETRY_MS = 1000;
const REFUSED_RETRY_MS = 5000;
const HANDSHAKE_MS = 10000;
const POLICY_VIOLATION = 1008;
const NO_KEY = "This copy of the extension is not paired: load the one in the folder that “sayward serve” names.";
const STRANGER = "A program that is not your Sayward answered at its address, so nothing was sent to it.";
const INSECURE = "A server on another computer must have an https address.";

/**
 * @typedef {object} Listeners
 * @property {() => { asleep: boolean, returning: boolean }} state
 * @property {(connection: Connection, ticket: string) => void} onOpen
 * @property {(message: any) => void} onMessage
 * @property {(reason: string) => void} onClose
 */

/** @type {WebSocket | undefined} */
let trusted;

/** @param {string | ArrayBuffer | object} data */
export function send(data) {
  const isReady = typeof data === "string" || data instanceof ArrayBuffer;
  if (trusted?.readyState === WebSocket.OPEN) trusted.send(isReady ? data : JSON.stringify(data));
}

/** @param {Listeners} listeners */
export async function stayConnected(listeners) {
  for (;;) {
    const reason = await converse(await readConnection(), listeners);
    trusted = undefined;
    listeners.onClose(reason);
    await new Promise((resolve) => setTimeout(resolve, reason ? REFUSED_RETRY_MS : RETRY_MS));
  }
}

/**
 * @param {Connection} connection
 * @param {Listeners} listeners
 * @returns {Promise<string>} why it ended, if there is more to say than that the server has gone
 */
function converse(connection, listeners) {
  const { protocol, hostname, host } = new URL(connection.server);
  if (!connection.key) return Promise.resolve(NO_KEY);
  if (protocol !== "https:" && !["127.0.0.1", "localhost"].includes(hostname)) return Promise.resolve(INSECURE);
  const socket = new WebSocket(`${protocol === "https:" ? "wss" : "ws"}://${host}/socket`);
  const nonce = newNonce();
  let isProven = false;
  return new Promise((resolve) => {
    const giveUp = (reason = STRANGER) => {
      socket.onmessage = null;
      socket.close();
      resolve(reason);
    };
    const timer = setTimeout(giveUp, HANDSHAKE_MS, "");
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", version: VERSION, person: connection.person, nonce }));
    socket.onclose = ({ code, reason }) => {
      clearTimeout(timer);
      // A stranger's words are not passed on to the person.
      const unproven = code === POLICY_VIOLATION ? "The server refused this extension: reload the extension." : "";
      resolve(isProven ? reason : unproven);
    };
    socket.onmessage = async ({ data }) => {
      socket.onmessage = () => giveUp();
      const challenge = await new Response(data).json().catch(() => undefined);
      const theirs = String(challenge?.nonce);
      if (challenge?.proof !== (await proofOf(connection, "server", nonce, theirs))) return giveUp();
      const proof = await proofOf(connection, "extension", nonce, theirs);
      if (socket.readyState !== WebSocket.OPEN) return;
      isProven = true;
      socket.onmessage = (event) => {
        const message = JSON.parse(event.data);
        if (message.type !== "welcome") return listeners.onMessage(message);
        clearTimeout(timer);
        trusted = socket;
        listeners.onOpen(connection, message.ticket);
      };
      socket.send(JSON.stringify({ type: "proof", proof, ...listeners.state() }));
    };
  });
}
