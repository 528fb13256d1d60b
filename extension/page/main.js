// What the service worker can call in a page.

export { liftGuard } from "./guard.js";
export { aim, caretToEnd, focus, prepareFill, select } from "./hands.js";
export { announce, display } from "./overlay.js";
export { expectDocument, scan } from "./scan.js";
export { scroll } from "./scroll.js";
export { stillness } from "./watch.js";
export { selectText, splitParagraph } from "./editing.js";
export * from "./viewing.js";
export * from "./widgets.js";
export { focusFrame, throughFrame } from "./frames.js";
export { handOver } from "./ticket.js";
