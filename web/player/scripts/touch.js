// Fingers. They never reach the canvas, which would take the first of them for a mouse.

import { focusGame, keys } from "./page.js";
import { statusOf } from "./status.js";

/** A finger holds the nearest button that is within so many of its radii. */
const REACH = 1.9;
/** It holds a second direction too, if that is at most this much further away. */
const DIAGONAL = 1.25;
/** A drag of this many pixels is a full tilt. */
const FULL_DRAG = 70;
/** A finger that stays longer, or goes further, has made no tap. */
const TAP_MS = 300;
const TAP_PIXELS = 10;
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
   * @type {Map<number, { x: number, y: number, time: number, mayTap: boolean }>}
   */
  const drags = new Map();

  /** @param {TouchEvent} event */
  function follow(event) {
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
    let hasTapped = false;
    for (const touch of event.changedTouches) {
      const [{ clientX: x, clientY: y }, start] = [touch, drags.get(touch.identifier)];
      if (start && Math.hypot(x - start.x, y - start.y) > TAP_PIXELS) start.mayTap = false;
      if (event.type === "touchend") {
        click(touch);
        if (start?.mayTap && event.timeStamp - start.time < TAP_MS) hasTapped = true;
      }
      if (event.type !== "touchmove") drags.delete(touch.identifier);
      if (event.type === "touchstart" && isOnGame(touch.target)) {
        focusGame();
        // The tap that starts a game does nothing in it.
        const mayTap = statusOf(player).screen === "Playing";
        if (!buttonsAt(touch)) drags.set(touch.identifier, { x, y, time: event.timeStamp, mayTap });
      }
    }

    let [held, drag] = ["", /** @type {number[]} */ ([])];
    for (const touch of [...event.touches].filter(({ target }) => isOnGame(target))) {
      const start = drags.get(touch.identifier);
      const moved = start && [touch.clientX - start.x, start.y - touch.clientY];
      if (!moved) held += buttonsAt(touch);
      // One thumb may tap while the other drags.
      else if (Math.hypot(...moved) >= Math.hypot(...drag)) drag = moved;
    }
    for (const key of keys) key.classList.toggle("held", held.includes(key.dataset.holds ?? ""));
    const letters = [...new Set(held)].join("");
    const lean = Float32Array.from(drag, (pixels) => pixels / FULL_DRAG);
    player.touch(letters, lean, hasTapped);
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
