import { ErrorCode } from "./codes.js";
import { ChollaError } from "./errors.js";

/** @import { Engine } from "./engine.js" */
/** @import { Exports, Reply } from "./reply.js" */

// Where `using` is not native yet, this is the symbol that compilers fall back on.
/** @type {{ dispose: symbol }} */ (Symbol).dispose ??= Symbol.for("Symbol.dispose");

/** @type {FinalizationRegistry<() => void>} */
const FORGOTTEN = new FinalizationRegistry((release) => release());

/** The reader of a reply that has no parts. */
export function nothing() {}

/**
 * What frees a handle. It is made out here so that it cannot keep the handle alive.
 * @param {Engine} engine
 * @param {string} closer
 * @param {number} number
 */
function releaser(engine, closer, number) {
  return () => {
    if (engine.isAlive) engine.call((wasm) => wasm[closer](number), nothing);
  };
}

/** A level or a run in wasm's memory, which is freed when this is closed or collected. */
export class Handle {
  #noun;
  #number;
  /** @type {(() => void) | undefined} */
  #release;

  /**
   * @param {Engine} engine
   * @param {"level" | "run"} noun
   * @param {number} number
   */
  constructor(engine, noun, number) {
    this.engine = engine;
    this.#noun = noun;
    this.#number = number;
    this.#release = releaser(engine, `${noun}_close`, number);
    FORGOTTEN.register(this, this.#release, this);
  }

  /** Its number. This throws once it is closed or lost. */
  open() {
    if (!this.#release) throw new ChollaError(ErrorCode.BadHandle, `the ${this.#noun} is closed`);
    if (!this.engine.isAlive) throw this.engine.lost();
    return this.#number;
  }

  /**
   * {@link Engine.call}, with its number.
   * @template T
   * @param {(wasm: Exports, handle: number) => number} invoke
   * @param {(reply: Reply) => T} read
   * @param {readonly Uint8Array[]} [texts]
   */
  call(invoke, read, texts) {
    const number = this.open();
    return this.engine.call((wasm) => invoke(wasm, number), read, texts);
  }

  close() {
    const release = this.#release;
    this.#release = undefined;
    FORGOTTEN.unregister(this);
    release?.();
  }
}
