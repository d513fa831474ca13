// What the page shows over the picture: the touch buttons, the menu, and the question about tilt.

import { keys, onPress, part } from "./page.js";
import { canEnlarge, enlarge } from "./screen.js";

/** A picture is worth turning the phone for if it is this much longer the other way. */
const OBLONG = 1.25;
/** A download that has not begun in this time never will. */
const DOWNLOAD_MS = 60_000;

/** @param {string} text */
function downloadTries(text) {
  const words = document.title.toLowerCase().match(/[\p{L}\p{N}]{1,30}/gu) ?? [];
  const link = document.createElement("a");
  link.download = `${words.slice(0, 6).join("-") || "game"}.tries.ron`;
  // A phone adds .txt to the name of a text.
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/** @param {number} aspect */
function isBetterTurned(aspect) {
  return innerWidth < innerHeight ? aspect > OBLONG : aspect < 1 / OBLONG;
}

export class Menu {
  #motion;
  #senses = false;

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./motion.js").Motion} motion
   */
  constructor(player, motion) {
    this.#motion = motion;
    onPress("pause", () => player.pause());
    onPress("retry", () => player.retry());
    onPress("save", () => downloadTries(player.tries()));
    onPress("enlarge", enlarge);
    onPress("allow", () => motion.want());
    onPress("decline", () => motion.decline());
    onPress("tilt", () => (this.#senses ? motion.decline() : motion.want()));
  }

  /** @param {import("./status.js").Status} status */
  show({ screen, device, tilt, senses, buttons, aspect, tries }) {
    const [motion, byTouch] = [this.#motion, device === "Touch"];
    const [isStart, isPlaying] = [screen === "Start", screen === "Playing"];
    const steers = byTouch && tilt === "Steers";
    this.#senses = senses;
    for (const key of keys) key.hidden = !byTouch || !buttons.includes(key.dataset.holds ?? "");
    part("pad").classList.toggle("resting", !isStart && !isPlaying);

    const turn = byTouch && isStart && isBetterTurned(aspect);
    const note = (steers && motion.trouble()) || (turn && "Turn your device for a larger picture.");
    const mayTilt = !["silent", "refused"].includes(motion.state);
    part("note").textContent = note || "";
    part("tilt").textContent = senses ? "Turn tilt off" : "Use tilt";
    const shown = {
      pause: byTouch && isPlaying,
      foot: !isPlaying,
      note: Boolean(note),
      retry: screen === "Paused" || screen === "Won",
      tilt: byTouch && tilt !== "Unused" && mayTilt && (isStart || screen === "Paused"),
      save: tries > 0,
      // On the start screen, a first touch asks for it anyway.
      enlarge: canEnlarge() && !(byTouch && isStart),
      question: steers && !isPlaying && motion.isWanted && motion.state === "unasked",
    };
    for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
  }
}
