// The server answers only a page that holds the ticket which the paired extension writes into it.

const POLL_MS = 50;
const PATIENCE_MS = 3000;

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function api(path, options) {
  const { dataset } = document.documentElement;
  for (let waited = 0; !dataset.ticket; waited += POLL_MS) {
    const status = document.getElementById("status");
    if (status && waited === PATIENCE_MS) status.textContent = "Open this page in the browser that Sayward is listening in.";
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
  return fetch(`/api/${path}`, { ...options, headers: { ...options?.headers, "Sayward-Ticket": dataset.ticket } });
}
