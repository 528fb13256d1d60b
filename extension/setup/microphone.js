// An offscreen document cannot ask for permission, so this page asks in its place.

const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const retry = /** @type {HTMLElement} */ (document.getElementById("retry"));
const settings = /** @type {HTMLElement} */ (document.getElementById("settings"));

const BLOCKED = "The microphone is blocked. Open the site settings below, and set Microphone to Allow.";
const DISMISSED = "The browser's question was closed. Choose “Ask again” below.";
const BUSY = "The microphone cannot be opened. Close programs that use it, or check the system's privacy settings.";
/** @type {Record<string, string>} */
const PROBLEMS = { NotFoundError: "No microphone was found. Plug one in.", NotAllowedError: DISMISSED };

const permission = await navigator.permissions.query({ name: /** @type {PermissionName} */ ("microphone") });

async function ask() {
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true });
    for (const track of stream.getTracks()) track.stop();
    tell("Sayward can hear you now. Say “new tab”, and then “what can I say”.", true);
  } catch (error) {
    tell(permission.state === "denied" ? BLOCKED : (PROBLEMS[/** @type {Error} */ (error).name] ?? BUSY), false);
  }
}

/**
 * Moving the focus has a screen reader say it, and leaves the buttons one Tab away.
 * @param {string} words
 * @param {boolean} works
 */
function tell(words, works) {
  retry.hidden = works || permission.state === "denied";
  settings.hidden = permission.state !== "denied";
  status.blur();
  status.textContent = words;
  status.focus();
}

retry.onclick = permission.onchange = navigator.mediaDevices.ondevicechange = ask;
settings.onclick = () => chrome.tabs.create({ url: `chrome://settings/content/siteDetails?site=${location.origin}` });
status.focus();
await ask();

export {};
