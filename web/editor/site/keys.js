// Which keys are the editor's, and which stay the browser's.

/** @import { WebEditor } from "./editor.js" */

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.userAgent);
const MODIFIERS = /^(Control|Shift|Alt|AltGraph|Meta)$/;
/** With Ctrl or Alt these move and delete by words in a text field. */
const TEXT_KEYS = /^(Arrow\w+|Backspace|Delete|Home|End)$/;

/**
 * @param {WebEditor} editor
 * @param {KeyboardEvent} event
 * @returns {"editor" | "browser" | "both"}
 */
function ownerOf(editor, event) {
  const { key, code, shiftKey, altKey } = event;
  const ctrl = event.ctrlKey || event.metaKey;
  const isTyping = event.target instanceof HTMLInputElement;
  const isPlain = !ctrl && !altKey && !/^F\d+$/.test(key);
  if (isPlain || MODIFIERS.test(key) || event.getModifierState("AltGraph")) return "both";
  if (isTyping && TEXT_KEYS.test(key)) return "both";
  // There Option types letters.
  if (isTyping && IS_MAC && altKey && !ctrl) return "browser";
  if (!editor.isBound(key, code, ctrl, shiftKey, altKey)) return "browser";
  // The browser turns these into its clipboard's events, and the editor hears those.
  const letter = /^[a-z]$/i.test(key) ? key : code.replace("Key", "");
  return ctrl && /^[cvx]$/i.test(letter) ? "browser" : "editor";
}

/** @param {WebEditor} editor */
export function shareKeys(editor) {
  const hear = (/** @type {KeyboardEvent} */ event) => {
    if (document.querySelector("dialog[open]")) return;
    const owner = ownerOf(editor, event);
    if (owner === "editor") event.preventDefault();
    // eframe would keep some of them from the browser, such as Alt+Left and Ctrl+P.
    if (owner === "browser") event.stopPropagation();
  };
  addEventListener("keydown", hear, { capture: true });
}
