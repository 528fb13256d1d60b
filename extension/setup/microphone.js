// An offscreen document cannot ask for permission, so this page asks in its place.

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
try {
  const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
  for (const track of stream.getTracks()) track.stop();
  status.textContent = "Sayward can hear you now. Open any web page and say “what can I say”.";
} catch (error) {
  status.textContent =
    /** @type {Error} */ (error).name === "NotFoundError"
      ? "No microphone was found: plug one in and reload this page."
      : "The microphone is blocked: allow it from the icon in the address bar and reload this page.";
}

export {};
