// The key that `sayward` wrote beside the extension, and the proofs that are made with it.

/** @typedef {{ server: string, key: string, person: string, microphone: boolean, returning?: boolean }} Connection */

const encoder = new TextEncoder();

/** @returns {Promise<Connection>} */
export async function readConnection() {
  return (await fetch(chrome.runtime.getURL("connection.json"), { cache: "no-store" })).json();
}

/** @param {ArrayBuffer} bytes */
function hex(bytes) {
  return Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function newNonce() {
  return hex(crypto.getRandomValues(new Uint8Array(32)).buffer);
}

/**
 * As `Pairing.proof` in server/sayward/pairing.py.
 * @param {Connection} connection
 * @param {"server" | "extension"} side
 * @param {string[]} nonces
 */
export async function proofOf({ server, key, person }, side, ...nonces) {
  const secret = await crypto.subtle.importKey("raw", encoder.encode(key), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return hex(await crypto.subtle.sign("HMAC", secret, encoder.encode([side, server, person, ...nonces].join("\n"))));
}
