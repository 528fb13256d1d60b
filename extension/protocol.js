// The messages on the websocket, as in server/sayward/protocol.py.

export const VERSION = 2;
/** Each document numbers its elements within a block of this size, and the top one starts at zero. */
export const IDS_A_DOCUMENT = 2 ** 30;
// As in server/sayward/limits.py.
export const MOST_ELEMENTS = 150_000;
export const MOST_TEXT_CHARACTERS = 5_000_000;
export const MOST_MARKUP_BYTES = 30_000_000;
export const MOST_NESTING = 2_000;

/**
 * @typedef {[number, number, number, number]} Box
 * @typedef {number | string} Child
 * @typedef {"gone" | "covered" | "unfocusable" | "edge" | "chooser" | "restricted" | "unresponsive"} Failure
 * @typedef {"elements" | "text" | "markup" | "nesting"} Excess
 * @typedef {{ elements: number, text: number, markup: number }} Size
 *
 * @typedef {object} Facts
 * @property {number} id
 * @property {string} tag
 * @property {Record<string, string>} [attrs]
 * @property {Child[]} [children]
 * @property {Child[]} [shadow]
 * @property {Child[]} [assigned]
 * @property {true} [hidden]
 * @property {true} [inline]
 * @property {true} [pointer]
 * @property {true} [own_pointer]
 * @property {string[]} [listens]
 * @property {string} [picture]
 * @property {number[]} [colour]
 * @property {true} [covered]
 * @property {Box} [box]
 * @property {string} [frame]
 * @property {string} [value]
 * @property {true} [secret]
 * @property {true} [checked]
 * @property {string} [invalid]
 *
 * @typedef {object} Step
 * @property {string} action
 * @property {number | null} node
 * @property {string | null} value
 * @property {string | null} insert
 * @property {number | null} option
 * @property {number | null} screens
 * @property {[number, number] | null} span
 * @property {number | null} onto
 * @property {[number, number] | null} point
 * @property {[number, number] | null} end_point
 *
 * @typedef {{ type: "look", request: number, when: "noticed" | "now" | "settled" }} Look
 * @typedef {{ type: "act", request: number, document: string, step: Step, expires: number }} Act
 * @typedef {{ type: "play", request: number, kind: "speech" | "cue", sound: string, echoes: boolean }} Play
 * @typedef {{ type: "announce", text: string, interrupt: boolean }} Announce
 *
 * @typedef {object} Show
 * @property {"show"} type
 * @property {"listening" | "hearing" | "asleep" | "off"} state
 * @property {string} [note]
 * @property {string} heard
 * @property {string} reply
 * @property {"plain" | "done" | "question" | "problem"} tone
 * @property {number[]} numbers
 * @property {number | null} marked
 * @property {number | null} [reading]
 * @property {boolean} [follow]
 * @property {string[]} tips
 * @property {Box | null} [grid]
 * @property {[string, number] | null} [scrolling]
 * @property {string} [size]
 * @property {string} [corner]
 * @property {string} [microphone]
 */
