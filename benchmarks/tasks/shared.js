// Records what is done to a practice page. Only fields with a name count, so a search box may be used freely.
const deeds = [];
const committed = [];
const custom = {};
const touched = new Set();
const fields = new Set();
const toggled = [];

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const one = (selector, root = document) => root.querySelector(selector);
const words = (element) => element.textContent.trim();

/** Markup for each item of a list, which may be written as "a|b|c". */
const each = (items, draw) => (items.split?.("|") ?? items).map(draw).join("");

/** Gives each match a click listener of its own. */
function wire(selector, act, root = document) {
  all(selector, root).forEach((element, index) => element.addEventListener("click", () => act(element, index)));
}

/** Notes something with consequences. Opening a menu or turning a page has none. */
function log(deed) {
  deeds.push(deed);
  const notice = one("#notice") ?? document.body.appendChild(document.createElement("p"));
  Object.assign(notice, { id: "notice", role: "status", textContent: `Done (${deeds.length})` });
}

/** Notes a deed that uses the fields, which must therefore be right by now. */
function commit(deed) {
  committed.push(changes());
  log(deed);
}

/** Notes the value of a control that is not a native field. */
function set(name, value) {
  custom[name] = value;
  if (typeof value === "boolean") toggled.push([name, value]);
}

function read(field, initial) {
  if (["checkbox", "radio"].includes(field.type)) return initial ? field.defaultChecked : field.checked;
  if (!field.options) return initial ? field.defaultValue : field.value;
  const chosen = [...field.options].filter((option) => (initial ? option.defaultSelected : option.selected));
  return (chosen.length || field.multiple ? chosen : [field.options[0]]).map(words).join();
}

function changes() {
  all("input[name], select[name], textarea[name]").forEach((field) => fields.add(field));
  const changed = {};
  for (const field of fields) {
    if (read(field) === read(field, true)) continue;
    if (field.type !== "radio") changed[field.name] = read(field);
    else if (field.checked) changed[field.name] = field.value;
  }
  return { ...changed, ...custom };
}

const fits = (found, wanted) => (wanted instanceof RegExp ? wanted.test(found ?? "") : found === wanted);

/** Whether just these values changed, and just these deeds were done. An array of deeds may be in any order. */
function ends(values, ...wanted) {
  const names = Object.keys(values);
  const right = (state) => Object.keys(state).length === names.length && names.every((n) => fits(state[n], values[n]));
  const left = [...deeds];
  const inOrder = wanted.every((group) => {
    const expected = [group].flat().sort();
    return left.splice(0, expected.length).sort().join("\n") === expected.join("\n");
  });
  const direct = [...touched].every((n) => n in values) && toggled.every(([n, value]) => value === values[n]);
  return inOrder && !left.length && direct && [...committed, changes()].every(right);
}

addEventListener("input", ({ target }) => {
  if (!target.name) return;
  fields.add(target);
  touched.add(target.name);
  if (target.type === "checkbox") toggled.push([target.name, target.checked]);
  if (target.type === "radio") toggled.push([target.name, target.value]);
}, true);

addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.role !== "search") commit(event.submitter ? words(event.submitter) || event.submitter.value : "");
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link) return;
  event.preventDefault();
  if (link.getAttribute("href").startsWith("/")) log(words(link));
});

// The benchmark sends a check, or the next address, as an expression.
const socket = new WebSocket(`ws://${location.host}/socket`);
socket.onmessage = ({ data }) => socket.send(JSON.stringify((0, eval)(data) ?? null));

Object.assign(window, { each, wire, set, ends, record: () => ({ changes: changes(), deeds }) });
