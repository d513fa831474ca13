// Fingers. They never reach the canvas, which would take the first of them for a mouse.

import { focusGame, keys } from "./page.js";

/** A finger holds the nearest button that is within so many of its radii. */
const REACH = 1.9;
/** It holds a second direction too, if that is at most this much further away. */
const DIAGONAL = 1.25;
/** A drag of this many pixels is a full tilt. */
const FULL_DRAG = 70;
const DIAGONALS = ["LU", "UL", "LD", "DL", "RU", "UR", "RD", "DR"];

/**
 * The letters of the buttons under a finger.
 * @param {Touch} touch
 */
function buttonsAt({ clientX, clientY }) {
  const [nearest, second] = keys
    .filter((key) => !key.hidden)
    .map((key) => {
      const { x, y, width } = key.getBoundingClientRect();
      const distance = Math.hypot(clientX - x - width / 2, clientY - y - width / 2);
      return { letter: key.dataset.holds ?? "", radii: distance / (width / 2) };
    })
    .filter(({ radii }) => radii < REACH)
    .sort((a, b) => a.radii - b.radii);
  if (!nearest || !second) return nearest?.letter ?? "";
  const both = nearest.letter + second.letter;
  const isBetween = DIAGONALS.includes(both) && second.radii < nearest.radii * DIAGONAL;
  return isBetween ? both : nearest.letter;
}

/** @param {EventTarget | null} target */
function isOnGame(target) {
  return target instanceof Element && !target.closest("button, .veil");
}

/**
 * A browser makes no click of a finger while another is down, so this one does.
 * @param {Touch} touch
 */
function click({ target, clientX, clientY }) {
  const isStillOn = document.elementFromPoint(clientX, clientY) === target;
  if (target instanceof HTMLButtonElement && isStillOn) target.click();
}

/** @param {import("./player.js").Player} player */
export function followFingers(player) {
  /**
   * Where each finger came down that did so on no button. The others may slide between buttons.
   * @type {Map<number, { x: number, y: number }>}
   */
  const drags = new Map();

  /** @param {TouchEvent} event */
  function follow(event) {
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
    for (const touch of event.changedTouches) {
      if (event.type === "touchend") click(touch);
      if (event.type !== "touchmove") drags.delete(touch.identifier);
      if (event.type === "touchstart" && isOnGame(touch.target)) {
        focusGame();
        if (!buttonsAt(touch)) drags.set(touch.identifier, { x: touch.clientX, y: touch.clientY });
      }
    }

    let [held, drag] = ["", /** @type {number[]} */ ([])];
    for (const touch of [...event.touches].filter(({ target }) => isOnGame(target))) {
      const start = drags.get(touch.identifier);
      if (start) drag = [touch.clientX - start.x, start.y - touch.clientY];
      else held += buttonsAt(touch);
    }
    for (const key of keys) key.classList.toggle("held", held.includes(key.dataset.holds ?? ""));
    const letters = [...new Set(held)].join("");
    player.touch(
      letters,
      Float32Array.from(drag, (pixels) => pixels / FULL_DRAG),
    );
  }

  const first = { capture: true, passive: false };
  for (const type of /** @type {const} */ ([
    "touchstart",
    "touchmove",
    "touchend",
    "touchcancel",
  ])) {
    addEventListener(type, follow, first);
  }
  for (const type of /** @type {const} */ (["pointerdown", "pointerup"])) {
    addEventListener(type, (it) => it.pointerType === "touch" && it.stopPropagation(), first);
  }
  // A long press, and Safari's pinch.
  for (const type of ["contextmenu", "gesturestart"]) {
    addEventListener(type, (event) => event.preventDefault(), first);
  }
}
