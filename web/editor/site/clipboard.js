// Copying and pasting from a menu, and on a page that a browser does not trust with its clipboard.

import { hideCard, showCard } from "./dom.js";

let lastCopied = "";
/** Whether the user has stayed in this window since, so that the clipboard can hold nothing else. */
let isFresh = false;
addEventListener("blur", () => {
  isFresh = false;
});
/** @type {ClipboardEvent | undefined} */
let lastEvent;

for (const name of /** @type {const} */ (["copy", "cut"])) {
  const note = (/** @type {ClipboardEvent} */ event) => {
    lastEvent = event;
  };
  addEventListener(name, note, { capture: true });
}

/**
 * The old way, which works over plain HTTP too.
 * @param {string} text
 */
function copyByCommand(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", fill, { capture: true });
  const isCopied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  return isCopied;
}

/** @param {string} text */
export async function copy(text) {
  lastCopied = text;
  isFresh = true;
  hideCard("copy");
  if (lastEvent && lastEvent.eventPhase !== Event.NONE) {
    return lastEvent.clipboardData?.setData("text/plain", text);
  }
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (copyByCommand(text)) return;
    const act = () => copyByCommand(text) && hideCard("copy");
    showCard("copy", "Nothing is copied yet: the browser wants a click.", { label: "Copy", act });
  }
}

/** Where the clipboard may not be read, it gives what was last copied here. */
export async function clipboardText() {
  // Reading it makes the browser ask.
  if (isFresh) return lastCopied;
  try {
    return await navigator.clipboard.readText();
  } catch {
    if (!lastCopied) showCard("copy", "The browser keeps its clipboard from menus. Use the keys.");
    return lastCopied;
  }
}
