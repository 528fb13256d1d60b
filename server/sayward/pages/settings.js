// The settings page. Each control's id is the name of its setting.

import { api } from "./api.js";

const LEVEL_MS = 150;
const SERVER_PARTS = ["address", "model", "seconds"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
/** @type {HTMLInputElement[]} */
const controls = [...byId("settings").querySelectorAll(/** @type {"input"} */ ("input, select, textarea"))];
const { settings, microphones, packs } = await (await api("settings")).json();

/** @param {object} changes */
async function save(changes) {
  const response = await api("settings", {
    method: "PUT",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ ...settings, ...changes }),
  });
  const { detail } = (await response.json()) ?? {};
  if (response.ok) Object.assign(settings, changes);
  byId("status").role = response.ok ? "status" : "alert";
  byId("status").textContent = response.ok ? "Saved." : `Not saved: ${detail[0].msg?.replace("Value error, ", "") ?? detail}`;
  listCommands();
  showServer();
  return response.ok;
}

/** @param {HTMLInputElement} control */
function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  return control.id === "vocabulary" ? control.value.split(/[,\n]/).filter((word) => word.trim()) : control.value;
}

/** @param {string} text */
function item(text) {
  return Object.assign(document.createElement("li"), { textContent: text });
}

function listCommands() {
  /** @type {{ phrase: string, value: string }[]} */
  const commands = settings.commands;
  const items = commands.map((command) => {
    const remove = Object.assign(document.createElement("button"), { textContent: `Remove ${command.phrase}` });
    remove.onclick = () => save({ commands: commands.filter((other) => other !== command) });
    const row = item(`“${command.phrase}”: ${command.value}`);
    row.append(remove);
    return row;
  });
  byId("commands").replaceChildren(...(items.length ? items : [item("None yet.")]));
}

function showServer() {
  const server = settings.model_server;
  byId("server-in-use").textContent = server ? `In use: ${server.model} at ${server.address}` : "None is in use.";
}

for (const label of new Set([...microphones, settings.microphone].filter(Boolean))) {
  byId("microphone").append(new Option(label));
}
for (const control of controls) {
  const value = settings[control.id];
  if (control.type === "checkbox") control.checked = value;
  else control.value = Array.isArray(value) ? value.join("\n") : value;
  control.oninput = () => control.checkValidity() && save({ [control.id]: valueOf(control) });
}
byId("settings").onsubmit = (event) => event.preventDefault();
byId("new-command").onsubmit = async (event) => {
  event.preventDefault();
  const [phrase, kind, value] = ["phrase", "kind", "value"].map((id) => byId(id).value);
  if (await save({ commands: [{ phrase, kind, value }, ...settings.commands] })) byId("phrase").form?.reset();
};
for (const part of settings.model_server ? SERVER_PARTS : []) {
  byId(`model_server_${part}`).value = settings.model_server[part];
}
for (const button of byId("usual-addresses").querySelectorAll("button")) {
  button.onclick = () => (byId("model_server_address").value = button.value);
}
// Saved only when asked, since half an address may be someone else's.
byId("model-server").onsubmit = (event) => {
  event.preventDefault();
  save({ model_server: Object.fromEntries(SERVER_PARTS.map((part) => [part, byId(`model_server_${part}`).value])) });
};
byId("no-server").onclick = () => save({ model_server: null });
byId("packs").append(...(packs.length ? packs : ["None yet."]).map(item));
listCommands();
showServer();

setInterval(async () => {
  if (!document.hidden) byId("level").value = await (await api("level")).json();
}, LEVEL_MS);
