/// <reference lib="esnext.disposable" preserve="true" />

import { badArgument, bytes, typeName, uint64, utf8, wrongType } from "./arguments.js";
import { Engine } from "./engine.js";
import { LevelError, messageOf } from "./errors.js";
import { linkedFile, nameOf, readFile, toAddress } from "./files.js";
import { Handle } from "./handle.js";
import { init } from "./init.js";
import { readRect } from "./records.js";
import { newRun } from "./run.js";

/** @import { Exports } from "./reply.js" */
/** @import { Run } from "./run.js" */
/** @import { Contents, LevelObject, Props, Rect } from "./types.js" */

/** The codes of a level's lists of text. */
export const List = Object.freeze({ Name: 0, Id: 1, Image: 5, Signal: 6, Replay: 7, Warning: 8 });

/** A level that has been validated and indexed. Its runs only read it. */
export class Level {
  #handle;
  #facts;
  /** @type {URL | string | undefined} */
  #address;

  /**
   * Reads a level from a URL or, in Node, a path, with the tuning and the art file that it names.
   * Without its art file a level is only undressed, and {@link warnings} says why.
   * @param {string | URL} where
   * @returns {Promise<Level>}
   * @throws {LevelError} If the level or its tuning cannot be read or is not valid.
   */
  static async load(where) {
    const asked = toAddress(where, "where");
    const unread = (/** @type {unknown} */ cause) => {
      const place = { file: nameOf(asked), line: null, column: null };
      throw new LevelError(`cannot read the file: ${messageOf(cause)}`, place, { cause });
    };
    const [{ bytes: contents, address }] = await Promise.all([
      readFile(asked).catch(unread),
      init(),
    ]);

    /** @type {Map<string, Contents>} */
    const files = new Map();
    /** @type {Map<string, unknown>} */
    const failures = new Map();
    const follow = async (/** @type {string} */ name) => {
      try {
        files.set(name, (await readFile(linkedFile(address, name))).bytes);
      } catch (error) {
        failures.set(name.replaceAll("\\", "/"), error);
      }
    };
    await Promise.all(Level.linkedFiles(contents).map(follow));

    try {
      const level = Level.fromRon(contents, files);
      level.#address = address;
      // It has its tuning, so only the art file can have failed.
      for (const cause of failures.values()) {
        level.#facts.warnings = Object.freeze(level.warnings.map((it) => explained(it, cause)));
      }
      return level;
    } catch (error) {
      throw error instanceof LevelError ? located(error, address, failures) : error;
    }
  }

  /**
   * Reads the contents of a level file.
   * @param {Contents} contents
   * @param {Record<string, Contents> | Map<string, Contents>} [files] Its {@link linkedFiles}.
   * @returns {Level}
   * @throws {LevelError} If the level is not valid, or its tuning is missing or not valid.
   */
  static fromRon(contents, files = {}) {
    if (!["Object", "Map"].includes(typeName(files))) {
      throw wrongType(files, "files", "an object or a Map");
    }
    const texts = [bytes(contents, "contents")];
    for (const [name, file] of Symbol.iterator in files ? files : Object.entries(files)) {
      texts.push(utf8(name, "a file's name"), bytes(file, `the file \`${name}\``));
    }
    const engine = Engine.current;
    const { number, bounds, tickRate } = engine.call(
      (wasm) => wasm.level_load(),
      (reply) => ({
        number: reply.records(0).u32(),
        bounds: readRect(reply.records(1)),
        tickRate: reply.records(2).u32(),
      }),
      texts,
    );
    return new Level(new Handle(engine, "level", number), bounds, tickRate);
  }

  /**
   * What the contents of a level file call its tuning file and its art file, if it has them.
   * @param {Contents} contents
   * @returns {string[]}
   */
  static linkedFiles(contents) {
    const texts = [bytes(contents, "contents")];
    return Engine.current.call(
      (wasm) => wasm.level_linked_files(),
      (reply) => reply.texts(),
      texts,
    );
  }

  /**
   * @private
   * @param {Handle} handle
   * @param {Rect} bounds
   * @param {number} tickRate
   */
  constructor(handle, bounds, tickRate) {
    if (!(handle instanceof Handle)) throw new TypeError("use `Level.load` or `Level.fromRon`");
    const list = (/** @type {number} */ code) =>
      handle.call(
        (wasm, level) => wasm.level_list(level, code),
        (reply) => Object.freeze(reply.texts()),
      );
    this.#handle = handle;
    this.#facts = {
      bounds: Object.freeze(bounds),
      tickRate,
      name: list(List.Name)[0],
      ids: list(List.Id),
      images: list(List.Image),
      signals: list(List.Signal),
      replays: list(List.Replay),
      warnings: list(List.Warning),
      props: handle.call(
        (wasm, level) => wasm.level_props(level),
        (reply) => reply.props(0),
      ),
    };
  }

  /** Its title. */
  get name() {
    return this.#open().name;
  }

  /** The playing field. */
  get bounds() {
    return this.#open().bounds;
  }

  /** How many times a second a run is to step. */
  get tickRate() {
    return this.#open().tickRate;
  }

  /** The id of each object, in the file's order. */
  get ids() {
    return this.#open().ids;
  }

  /** The file of each image that the art uses, relative to the level's folder. */
  get images() {
    return this.#open().images;
  }

  /** The name of each signal. */
  get signals() {
    return this.#open().signals;
  }

  /** The name of each stored replay. */
  get replays() {
    return this.#open().replays;
  }

  /** Each thing that is wrong but lets it run, such as an art file that cannot be read. */
  get warnings() {
    return this.#open().warnings;
  }

  /** The game's own data on the level. */
  get props() {
    return this.#open().props;
  }

  /**
   * What the file says of the object with that id. A spawned object has its spawner's.
   * @param {string} id
   * @returns {LevelObject | null}
   */
  object(id) {
    return this.#handle.call(
      (wasm, level) => wasm.level_object(level),
      (reply) => {
        if (reply.length === 0) return null;
        const next = reply.text(2) || null;
        return { id, tag: reply.text(0), layer: reply.text(1), next, props: reply.props(3) };
      },
      [utf8(id, "id")],
    );
  }

  /**
   * The URL or the path of a file that the level names, such as an image or the next level.
   * @param {string} name
   * @returns {string}
   */
  resolve(name) {
    this.#open();
    if (typeof name !== "string") throw wrongType(name, "name", "a string");
    if (this.#address === undefined) throw badArgument("the level came from no URL or path");
    return String(linkedFile(this.#address, name));
  }

  /**
   * A run at tick 0, with that seed or the level's own.
   * @param {[] | [seed: bigint | number]} seed
   * @returns {Run}
   */
  start(...seed) {
    // A seed that is undefined by mistake must not pass for none.
    if (seed.length === 0) return this.#run((wasm, level) => wasm.level_start(level));
    const bits = uint64(seed[0], "seed");
    return this.#run((wasm, level) => wasm.level_start_with_seed(level, bits));
  }

  /**
   * A run at tick 0 of a stored replay, for {@link Run.stepReplay} to play.
   * @param {string} name
   * @returns {Run}
   */
  startReplay(name) {
    return this.#run((wasm, level) => wasm.level_start_replay(level), [utf8(name, "name")]);
  }

  /**
   * Goes on from what {@link Run.save} wrote, in any language.
   * @param {Contents} saved
   * @returns {Run}
   */
  resume(saved) {
    return this.#run((wasm, level) => wasm.level_resume(level), [bytes(saved, "saved")]);
  }

  /** Frees it. Its runs go on, and closing it again does nothing. */
  close() {
    this.#handle.close();
  }

  [Symbol.dispose]() {
    this.close();
  }

  #open() {
    this.#handle.open();
    return this.#facts;
  }

  /**
   * @param {(wasm: Exports, level: number) => number} start
   * @param {Uint8Array[]} [texts]
   */
  #run(start, texts) {
    const number = this.#handle.call(start, (reply) => reply.records(0).u32(), texts);
    return newRun(new Handle(this.#handle.engine, "run", number), this.#facts);
  }
}

/**
 * The same error with what only the loader knows: where the file is, and why one was not read.
 * @param {LevelError} error
 * @param {URL | string} level
 * @param {Map<string, unknown>} failures
 */
function located({ reason, file, line, column }, level, failures) {
  const [, cause] = [...failures].find(([name]) => reason.startsWith(`tuning ${name}: `)) ?? [];
  const place = { file: nameOf(file === null ? level : linkedFile(level, file)), line, column };
  if (cause === undefined) return new LevelError(reason, place);
  return new LevelError(explained(reason, cause), place, { cause });
}

/**
 * What Rust says of a file that it was not given, with why the loader could not read it.
 * @param {string} text
 * @param {unknown} cause
 */
function explained(text, cause) {
  return text.replace(/it was not supplied$/, () => messageOf(cause));
}
