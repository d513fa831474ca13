// What the page shows over the picture: the touch buttons, the menu, and the question about tilt.

import { copy, downloadTries } from "./handover.js";
import { keys, onPress, part } from "./page.js";
import { canEnlarge, enlarge } from "./screen.js";

/** A picture is worth turning the phone for if it is this much longer the other way. */
const OBLONG = 1.25;

const AT_RISK = "This browser cannot keep all your tries. Save them before you leave.";
const SAVED = "If no file came, copy your tries instead.";
const COPIED = "Copied. Paste them into a message, or into a file that ends in .tries.ron.";
const NOT_COPIED = "This browser does not let the game copy.";

/** @param {number} aspect */
function isBetterTurned(aspect) {
  return innerWidth < innerHeight ? aspect > OBLONG : aspect < 1 / OBLONG;
}

export class Menu {
  #motion;
  #keeper;
  #senses = false;
  /** What came of saving or copying, until the game goes on. */
  #outcome = "";

  /**
   * @param {import("./player.js").Player} player
   * @param {import("./motion.js").Motion} motion
   * @param {import("./keeping.js").Keeper} keeper
   * @param {() => void} announce Has it shown again.
   */
  constructor(player, motion, keeper, announce) {
    this.#motion = motion;
    this.#keeper = keeper;
    onPress("pause", () => player.pause());
    onPress("retry", () => player.retry());
    onPress("save", () => {
      downloadTries(keeper.handOver());
      this.#outcome = SAVED;
      announce();
    });
    onPress("copy", () => {
      this.#outcome = copy(keeper.handOver()) ? COPIED : NOT_COPIED;
      announce();
    });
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

    if (isPlaying) this.#outcome = "";
    const turn = byTouch && (isStart || screen === "Paused") && isBetterTurned(aspect);
    const note =
      this.#outcome ||
      (this.#keeper.isAtRisk() && AT_RISK) ||
      (steers && motion.trouble()) ||
      (turn && "Turn your device for a larger picture.");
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
      copy: Boolean(this.#outcome),
      // On the start screen, a first touch asks for it anyway.
      enlarge: canEnlarge() && !(byTouch && isStart),
      question: steers && !isPlaying && motion.isWanted && motion.state === "unasked",
    };
    for (const [id, isShown] of Object.entries(shown)) part(id).hidden = !isShown;
  }
}
