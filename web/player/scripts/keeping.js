// Best scores and tries, kept for the next visit where the browser allows.

import { statusOf } from "./status.js";

const SCORES = "cholla.scores";
/** In characters. A site's games share its storage, so none may take it all. */
const LONGEST = 1_000_000;

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string | undefined} text
 */
function write(key, text) {
  try {
    if (text && text.length <= LONGEST) localStorage.setItem(key, text);
  } catch {
    // It is full, or denied to a frame. The game still has all of it until the page is closed.
  }
}

/**
 * FNV-1a.
 * @param {string} text
 */
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

export function keptScores() {
  return read(SCORES);
}

/**
 * Brings back the tries of this very game, and follows other tabs. Gives a function that saves.
 * @param {import("./player.js").Player} player
 * @param {string} game
 */
export function keep(player, game) {
  // A new export of the game takes the old one's place, and starts with no tries.
  const [triesKey, edition] = [`cholla.tries.${document.title}`, `// ${fingerprint(game)}\n`];
  function restore() {
    const [scores, tries] = [keptScores(), read(triesKey)];
    if (scores) player.restoreScores(scores);
    if (tries?.startsWith(edition)) player.restoreTries(tries);
  }
  function save() {
    write(SCORES, player.scores());
    if (statusOf(player).tries > 0) write(triesKey, edition + player.tries());
  }

  restore();
  addEventListener("storage", restore);
  document.addEventListener("visibilitychange", () => document.hidden && save());
  addEventListener("pagehide", () => {
    player.abandon();
    save();
  });
  return save;
}
