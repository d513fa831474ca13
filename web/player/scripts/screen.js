// Filling the screen, and pausing when it is turned or left.

import { statusOf } from "./status.js";

/**
 * A desktop browser that poses as a phone counts its own pixels, and not the phone's. The canvas
 * would take its size from that count. Without it, it goes by `devicePixelRatio`.
 * @param {HTMLElement} canvas
 */
export function distrustPixelCount(canvas) {
  new ResizeObserver(([entry]) => {
    const counted = entry.devicePixelContentBoxSize?.[0].inlineSize;
    if (Math.abs(counted - entry.contentRect.width * devicePixelRatio) > 2) {
      Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
    }
  }).observe(canvas);
}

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
    if (document.fullscreenElement) {
      holdOrientation(screen === "Playing" && senses && tilt !== "Unused");
    }
  });
}
