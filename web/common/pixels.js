// The editor and the games both load this file as if it lay beside their own scripts.

/**
 * While Chromium emulates a dense screen, it still counts an element's device pixels for the real
 * one, and the canvas would get the wrong size. Without that count, eframe works it out.
 * @param {HTMLElement} canvas
 * @returns {Promise<void>} Done at the first look, or at once where a hidden page gets none.
 */
export function distrustEmulatedPixels(canvas) {
  return new Promise((resolve) => {
    new ResizeObserver(([entry]) => {
      const counted = entry.devicePixelContentBoxSize?.[0].inlineSize;
      if (Math.abs(counted - entry.contentRect.width * devicePixelRatio) > 2) {
        Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
      }
      resolve();
    }).observe(canvas);
    if (document.hidden) resolve();
  });
}
