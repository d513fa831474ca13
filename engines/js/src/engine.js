import { badArgument } from "./arguments.js";
import { ErrorCode } from "./codes.js";
import { ChollaError, messageOf } from "./errors.js";
import { Reply } from "./reply.js";

/** @import { Exports } from "./reply.js" */

/** The limit of a level's file. Far more would exhaust wasm's memory before it could be refused. */
const MOST_MIB = 256;
/** @type {readonly Uint8Array[]} */
const NO_TEXTS = [];
const TRAPS = "a stack overflow in the game, no memory left, or a bug in Cholla";

const isTooLarge = (/** @type {Uint8Array} */ text) => text.length > MOST_MIB << 20;

/**
 * One instance of the wasm module, which holds all open levels and runs.
 *
 * A trap stops Rust anywhere, even within its allocator, so nothing in that memory can be trusted
 * afterwards. The instance is then dropped, and levels that are loaded later get a new one.
 */
export class Engine {
  /** @type {WebAssembly.Module | undefined} */
  static #module;
  /** @type {Engine | undefined} */
  static #current;

  /** @type {{ wasm: Exports, memory: WebAssembly.Memory, reply: Reply } | undefined} */
  #instance;
  /** @type {ChollaError | undefined} */
  #trap;

  /** @param {Uint8Array} bytes */
  static async compile(bytes) {
    Engine.#module = await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
  }

  /** The one for new levels. */
  static get current() {
    if (!Engine.#current?.isAlive) Engine.#current = new Engine();
    return Engine.#current;
  }

  constructor() {
    if (!Engine.#module) throw new TypeError("Cholla is not loaded yet: first `await init()`");
    const { exports } = new WebAssembly.Instance(Engine.#module);
    const wasm = /** @type {Exports} */ (exports);
    const memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    wasm.trap_prepare();
    this.#instance = { wasm, memory, reply: new Reply(wasm, memory) };
  }

  get isAlive() {
    return this.#instance !== undefined;
  }

  /** The error for using what was open when it trapped. */
  lost() {
    const message = `an earlier failure (${TRAPS}) took all open levels and runs; load the level again`;
    return new ChollaError(ErrorCode.Internal, message, { cause: this.#trap });
  }

  /**
   * Calls an export, and reads its reply. Neither function may run a game's code, such as a getter,
   * since whatever they throw counts as a trap.
   * @template T
   * @param {(wasm: Exports) => number} invoke
   * @param {(reply: Reply) => T} read
   * @param {readonly Uint8Array[]} texts
   * @returns {T}
   */
  call(invoke, read, texts = NO_TEXTS) {
    const instance = this.#instance;
    if (!instance) throw this.lost();
    const { wasm, memory, reply } = instance;
    if (texts.some(isTooLarge)) {
      throw badArgument(`the text is larger than the limit of ${MOST_MIB} MiB`);
    }
    // It counts as lost until the call is over, since with a full stack even `catch` can fail.
    this.#instance = undefined;
    let refusal;
    try {
      for (const text of texts) {
        const address = wasm.exchange_room(text.length) >>> 0;
        new Uint8Array(memory.buffer).set(text, address);
      }
      const outcome = invoke(wasm);
      if (outcome >= 0) {
        reply.length = outcome;
        const answer = read(reply);
        this.#instance = instance;
        return answer;
      }
      refusal = reply.error(/** @type {ErrorCode} */ (-outcome));
    } catch (cause) {
      const message = `${TRAPS}: ${reply.panic() || messageOf(cause)}`;
      this.#trap = new ChollaError(ErrorCode.Internal, message, { cause });
      throw this.#trap;
    }
    this.#instance = instance;
    throw refusal;
  }
}
