/**
 * What the page's own controls depend on. `src/reports.rs` makes it.
 * @typedef {object} Status
 * @property {"Start" | "Playing" | "Paused" | "GameOver" | "Won"} screen
 * @property {"Keyboard" | "Touch" | "Gamepad"} device The one that was used last.
 * @property {"Unused" | "Extra" | "Steers"} tilt What tilt is to the level's player.
 * @property {boolean} senses Whether the accelerometer is what tilts.
 * @property {string} buttons The letters of those that the level uses.
 * @property {number} aspect The picture's width over its height.
 * @property {string} file Of the level.
 * @property {number} tries
 */

/**
 * @param {import("./player.js").Player} player
 * @returns {Status}
 */
export function statusOf(player) {
  return JSON.parse(player.status());
}
