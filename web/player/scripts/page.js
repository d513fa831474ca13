// The parts of page.html.

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

export const canvas = /** @type {HTMLCanvasElement} */ (part("picture"));

/** The touch buttons. Each has its letter in a script as `data-holds`. */
export const keys = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-holds]")]);

/**
 * Covers the game with a message.
 * @param {string} text
 */
export function say(text) {
  part("said").textContent = text;
  part("message").hidden = false;
}

/** The game pauses when its canvas loses the focus, and hears no key without it. */
export function focusGame() {
  canvas.focus({ preventScroll: true });
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onPress(id, action) {
  part(id).addEventListener("click", () => {
    action();
    focusGame();
  });
}
