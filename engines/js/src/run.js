/// <reference lib="esnext.disposable" preserve="true" />

import { badArgument, finite, int32, rect, utf8, vec2, wrongType } from "./arguments.js";
import { Handle, nothing } from "./handle.js";
import {
  readContact,
  readDrawn,
  readEvent,
  readHit,
  readPlaced,
  readRect,
  readSummary,
} from "./records.js";

/** @import { Status } from "./codes.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Names } from "./records.js" */
/** @import { Exports, Reply } from "./reply.js" */
/** @import { Contact, Drawn, Placed, Rect, RunEvent, Slide, Vec2 } from "./types.js" */

/** @type {(reply: Reply) => number} */
const oneNumber = (reply) => reply.records(0).u32();
/** @type {(reply: Reply) => string} */
const oneText = (reply) => reply.text(0);

/**
 * For `Level`, since the constructor is private.
 * @type {(handle: Handle, names: Names) => Run}
 */
export let newRun;

/** One play-through of a level, which records itself. Actions apply as the next tick starts. */
export class Run {
  #handle;
  #names;

  static {
    newRun = (handle, names) => new Run(handle, names);
  }

  /**
   * @private
   * @param {Handle} handle
   * @param {Names} names
   */
  constructor(handle, names) {
    if (!(handle instanceof Handle)) throw new TypeError("a run comes from `level.start()`");
    this.#handle = handle;
    this.#names = names;
  }

  /**
   * Advances by one tick.
   * @param {number} buttons Each `Button` that is held, joined with `|`, or 0.
   */
  step(buttons) {
    if (int32(buttons, "buttons") < 0) throw badArgument(`${buttons} is no set of buttons`);
    this.#handle.call((wasm, run) => wasm.run_step(run, buttons), nothing);
  }

  /** Plays the next tick of its stored replay. Once that is over it does nothing, and says no. */
  stepReplay() {
    return this.#handle.call((wasm, run) => wasm.run_step_replay(run), oneNumber) !== 0;
  }

  /**
   * Sets the accelerometer's reading, in m/s².
   * @param {number} x
   * @param {number} y
   */
  tilt(x, y) {
    const numbers = [finite(x, "x"), finite(y, "y")];
    this.#handle.call((wasm, run) => wasm.run_tilt(run, ...numbers), nothing);
  }

  /**
   * Puts the player's bottom-left corner there, at rest and alive.
   * @param {number} x
   * @param {number} y
   */
  place(x, y) {
    const numbers = [finite(x, "x"), finite(y, "y")];
    this.#handle.call((wasm, run) => wasm.run_place(run, ...numbers), nothing);
  }

  /**
   * Sets the player's velocity, in units/s.
   * @param {number} x
   * @param {number} y
   */
  kick(x, y) {
    const numbers = [finite(x, "x"), finite(y, "y")];
    this.#handle.call((wasm, run) => wasm.run_kick(run, ...numbers), nothing);
  }

  /**
   * Takes an object out of the run.
   * @param {string} id
   */
  off(id) {
    this.#handle.call((wasm, run) => wasm.run_off(run), nothing, [utf8(id, "id")]);
  }

  /**
   * Brings it back.
   * @param {string} id
   */
  on(id) {
    this.#handle.call((wasm, run) => wasm.run_on(run), nothing, [utf8(id, "id")]);
  }

  /** Goes back to the last checkpoint, or to the start. */
  respawn() {
    this.#handle.call((wasm, run) => wasm.run_respawn(run), nothing);
  }

  /** How many ticks have passed. */
  get tick() {
    return this.#summary().tick;
  }

  /** @returns {Status} Whether it is running, won or dead. */
  get status() {
    return this.#summary().status;
  }

  /** The score by the level's own rules. */
  get score() {
    return this.#summary().score;
  }

  /** What the level's camera shows. */
  get view() {
    return this.#summary().view;
  }

  /**
   * The player, if the level has one and it is not switched off.
   * @returns {Placed | null}
   */
  player() {
    return this.#placed((wasm, run) => wasm.run_player(run));
  }

  /**
   * The object with that id, unless it is switched off or gone.
   * @param {string} id
   * @returns {Placed | null}
   */
  get(id) {
    return this.#placed((wasm, run) => wasm.run_get(run), [utf8(id, "id")]);
  }

  /**
   * All that overlaps an area now, by id.
   * @param {Rect} area
   * @returns {Placed[]}
   */
  overlapping(area) {
    const numbers = rect(area, "area");
    return this.#list((wasm, run) => wasm.run_overlapping(run, ...numbers), readPlaced);
  }

  /**
   * What shows in a view now, from the back to the front.
   * @param {Rect} view
   * @returns {Drawn[]}
   */
  drawing(view) {
    const numbers = rect(view, "view");
    return this.#list((wasm, run) => wasm.run_drawing(run, ...numbers), readDrawn);
  }

  /**
   * What happened during the last tick.
   * @returns {RunEvent[]}
   */
  events() {
    return this.#list((wasm, run) => wasm.run_events(run), readEvent);
  }

  /**
   * What pressed on what during the last tick.
   * @returns {Contact[]}
   */
  contacts() {
    return this.#list((wasm, run) => wasm.run_contacts(run), readContact);
  }

  /**
   * How many switches of that signal are active.
   * @param {string} name
   */
  signal(name) {
    return this.#handle.call((wasm, run) => wasm.run_signal(run), oneNumber, [utf8(name, "name")]);
  }

  /**
   * Slides a box as the player would slide, and changes nothing.
   * @param {Rect} box
   * @param {Vec2} by
   * @returns {Slide}
   */
  sweep(box, by) {
    const numbers = [...rect(box, "box"), ...vec2(by, "by")];
    return this.#handle.call(
      (wasm, run) => wasm.run_sweep(run, ...numbers),
      (reply) => {
        const met = reply.records(1).list((it) => readHit(it, this.#names));
        return {
          rect: readRect(reply.records(0)),
          hits: met.filter((it) => typeof it !== "string"),
          crossed: met.filter((it) => typeof it === "string"),
        };
      },
    );
  }

  /**
   * A copy, which goes on exactly as this run would.
   * @returns {Run}
   */
  snapshot() {
    const number = this.#handle.call((wasm, run) => wasm.run_snapshot(run), oneNumber);
    return new Run(new Handle(this.#handle.engine, "run", number), this.#names);
  }

  /**
   * Takes the run, and its recording, back to a snapshot, which can be used again.
   * @param {Run} snapshot Any run of the same `Level`.
   */
  restore(snapshot) {
    if (!(#handle in Object(snapshot))) throw wrongType(snapshot, "snapshot", "a Run");
    const number = snapshot.#handle.open();
    this.#handle.call((wasm, run) => wasm.run_restore(run, number), nothing);
  }

  /** The run as text, for a saved game. */
  save() {
    return this.#handle.call((wasm, run) => wasm.run_save(run), oneText);
  }

  /** A fingerprint of the whole state, the same in every language. */
  hash() {
    return this.#handle.call(
      (wasm, run) => wasm.run_hash(run),
      (reply) => reply.records(0).u64(),
    );
  }

  /**
   * The text of a level file for the editor, with all of this run as a replay of that name.
   * @param {string} name
   */
  recording(name) {
    return this.#handle.call((wasm, run) => wasm.run_recording(run), oneText, [utf8(name, "name")]);
  }

  /** Frees it. Closing it again does nothing. */
  close() {
    this.#handle.close();
  }

  [Symbol.dispose]() {
    this.close();
  }

  #summary() {
    return this.#handle.call(
      (wasm, run) => wasm.run_summary(run),
      (reply) => readSummary(reply.records(0)),
    );
  }

  /**
   * @param {(wasm: Exports, run: number) => number} ask
   * @param {Uint8Array[]} [texts]
   */
  #placed(ask, texts) {
    return this.#handle.call(
      ask,
      (reply) => (reply.length ? readPlaced(reply.records(0), this.#names) : null),
      texts,
    );
  }

  /**
   * @template T
   * @param {(wasm: Exports, run: number) => number} ask
   * @param {(it: Cursor, names: Names) => T} read
   */
  #list(ask, read) {
    return this.#handle.call(ask, (reply) => reply.records(0).list((it) => read(it, this.#names)));
  }
}
