// Filling the screen, keeping it lit, and pausing when it is turned or left.

import { statusOf } from "./status.js";

/** An iPhone cannot, and a frame may not be allowed to. */
export function canEnlarge() {
  return Boolean(document.fullscreenEnabled) && !document.fullscreenElement;
}

export function enlarge() {
  document.documentElement.requestFullscreen({ navigationUI: "hide" }).catch(() => {});
}

/**
 * Keeps a hard tilt from turning the screen. Few browsers allow it, and only in full screen.
 * @param {boolean} isHeld
 */
async function holdOrientation(isHeld) {
  try {
    if (isHeld) await screen.orientation.lock(screen.orientation.type);
    else screen.orientation.unlock();
  } catch {
    // Then a turn pauses the game.
  }
}

/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/**
 * Tilt and a gamepad touch nothing, so a phone would go to sleep in the middle of a try.
 * @param {boolean} isLit
 */
function keepLit(isLit) {
  if (isLit) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

/**
 * @param {import("./player.js").Player} player
 * @param {EventTarget} changes
 * @param {() => void} announce Says that there is one.
 */
export function followScreen(player, changes, announce) {
  // The buttons have moved from under the thumbs, and the tilt needs a new centre.
  screen.orientation?.addEventListener("change", () => player.pause());
  addEventListener("orientationchange", () => player.pause());
  document.addEventListener("visibilitychange", () => document.hidden && player.pause());
  document.addEventListener("fullscreenchange", announce);
  addEventListener("resize", announce);

  // Only once: whoever leaves full screen has had enough of it.
  addEventListener("touchend", () => canEnlarge() && enlarge(), { capture: true, once: true });
  changes.addEventListener("change", () => {
    const { screen, senses, tilt } = statusOf(player);
    keepLit(screen === "Playing");
    if (document.fullscreenElement) {
      holdOrientation(screen === "Playing" && senses && tilt !== "Unused");
    }
  });
}
