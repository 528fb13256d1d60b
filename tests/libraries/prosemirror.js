// A ProseMirror editor. `model()` gives its own paragraphs, with bold text between asterisks.

import { baseKeymap } from "prosemirror-commands";
import { history, redo, undo } from "prosemirror-history";
import { keymap } from "prosemirror-keymap";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

function breakLine(state, dispatch) {
  dispatch(state.tr.replaceSelectionWith(schema.node("hard_break")));
  return true;
}

const words = [schema.text("Dear "), schema.text("Sam", [schema.mark("strong")]), schema.text(",")];
const view = new EditorView(document.getElementById("app"), {
  attributes: { role: "textbox", "aria-label": "Message", style: "white-space: pre-wrap" },
  state: EditorState.create({
    doc: schema.node("doc", null, [schema.node("paragraph", null, words)]),
    plugins: [history(), keymap({ "Mod-z": undo, "Shift-Mod-z": redo, "Shift-Enter": breakLine }), keymap(baseKeymap)],
  }),
});

const marked = (node) => (node.isText ? (node.marks.length ? `*${node.text}*` : node.text) : "\n");
window.model = () => view.state.doc.children.map((block) => block.children.map(marked).join(""));
