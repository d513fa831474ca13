// The canvas reads the keys. This keeps them coming to it, and from scrolling a page around it.

import { canvas, focusGame } from "./page.js";

const SCROLLING = /^(Arrow|Page|Home$|End$| $)/;

export function followKeyboard() {
  /** @param {KeyboardEvent} event */
  function route(event) {
    // The canvas would keep Tab from reaching the page's buttons.
    if (event.key === "Tab") return event.stopPropagation();
    const pressesButton =
      event.target instanceof HTMLButtonElement && [" ", "Enter", "Shift"].includes(event.key);
    if (pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    if (SCROLLING.test(event.key)) event.preventDefault();
    focusGame();
  }
  addEventListener("keydown", route, { capture: true });
  addEventListener("mousedown", (event) => event.target === canvas && focusGame(), true);
  // The canvas then pauses the game, and lets go of keys whose release it will not hear of.
  addEventListener("blur", () => canvas.blur());
  addEventListener("focus", () => document.activeElement === document.body && focusGame());
}
