// Best scores and tries, kept for the next visit where the browser allows.

import { statusOf } from "./status.js";

const SCORES = "cholla.scores";
/** In characters. A site's games share its storage, so none may take it all. */
const LONGEST = 1_000_000;
/** Of the games with one title, so many keep their tries. */
const EDITIONS = 3;

/** @param {string} key */
function read(key) {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * Says whether it could. The storage may be full, or denied to a frame.
 * @param {string} key
 * @param {string | undefined} text Nothing, to remove it.
 */
function write(key, text) {
  try {
    if (text === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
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
 * Notes the edition as the newest of this title, and forgets the tries of the oldest.
 * @param {string} key Of its tries.
 */
function makeRoomFor(key) {
  const list = `cholla.editions.${document.title}`;
  const editions = [...new Set([key, ...(read(list)?.split(" ") ?? [])])];
  for (const old of editions.splice(EDITIONS)) write(old, undefined);
  write(list, editions.join(" "));
}

/** Brings back the tries of this very game, follows other tabs, and stores on leaving. */
export class Keeper {
  #player;
  #key;
  /** The text of all tries, when some of them could not be stored. */
  #unkept = "";
  #handedOver = "";

  /**
   * @param {import("./player.js").Player} player
   * @param {string} game
   */
  constructor(player, game) {
    this.#player = player;
    this.#key = `cholla.tries.${fingerprint(game)}`;
    this.#restore();
    addEventListener("storage", () => this.#restore());
    document.addEventListener("visibilitychange", () => document.hidden && this.store());
    addEventListener("beforeunload", (event) => {
      this.store();
      if (this.isAtRisk()) event.preventDefault();
    });
    addEventListener("pagehide", () => {
      player.abandon();
      this.store();
    });
  }

  store() {
    const scores = this.#player.scores();
    if (scores) write(SCORES, scores);
    if (statusOf(this.#player).tries === 0) return;
    const all = this.#player.tries();
    const newest = all.length <= LONGEST ? all : this.#player.triesWithin(LONGEST);
    makeRoomFor(this.#key);
    this.#unkept = write(this.#key, newest) && newest === all ? "" : all;
  }

  /** Whether leaving now would lose a try. */
  isAtRisk() {
    return this.#unkept !== "" && this.#unkept !== this.#handedOver;
  }

  /** Gives the text of all tries, which the tester then has. */
  handOver() {
    this.#handedOver = this.#player.tries();
    return this.#handedOver;
  }

  #restore() {
    const [scores, tries] = [keptScores(), read(this.#key)];
    if (scores) this.#player.restoreScores(scores);
    if (tries) this.#player.restoreTries(tries);
  }
}
