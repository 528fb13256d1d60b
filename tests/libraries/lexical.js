// A Lexical editor. `model()` gives its own paragraphs, with bold text between asterisks.

import { createEmptyHistoryState, registerHistory } from "@lexical/history";
import { registerRichText } from "@lexical/rich-text";
import { $createParagraphNode, $createTextNode, $getRoot, createEditor } from "lexical";

const root = document.getElementById("app");
Object.assign(root, { contentEditable: "true", role: "textbox", ariaLabel: "Message" });
root.style.whiteSpace = "pre-wrap";

const editor = createEditor({ onError: reportError });
editor.setRootElement(root);
registerRichText(editor);
registerHistory(editor, createEmptyHistoryState(), 300);
editor.update(() => {
  const words = [$createTextNode("Dear "), $createTextNode("Sam").toggleFormat("bold"), $createTextNode(",")];
  $getRoot().append($createParagraphNode().append(...words));
});

const marked = (node) => (node.hasFormat?.("bold") ? `*${node.getTextContent()}*` : node.getTextContent());
window.model = () => editor.read(() => $getRoot().getChildren().map((block) => block.getChildren().map(marked).join("")));
