import { ErrorCode } from "./codes.js";
import { Cursor } from "./cursor.js";
import { ChollaError, LevelError } from "./errors.js";

/** @import { Props } from "./types.js" */

/**
 * The functions in `wasm/src`. A call returns how many parts its reply has, or minus an error's code.
 * @typedef {Record<string, (...parameters: (number | bigint)[]) => number>} Exports
 */

// Without `ignoreBOM` a text would lose a byte-order mark that it begins with.
const DECODER = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * The parts that the last call left in wasm's memory. Any call may grow that, which detaches its old
 * buffer, so no view of it is kept.
 */
export class Reply {
  /** How many there are. */
  length = 0;
  #wasm;
  #memory;

  /**
   * @param {Exports} wasm
   * @param {{ readonly buffer: ArrayBuffer }} memory
   */
  constructor(wasm, memory) {
    this.#wasm = wasm;
    this.#memory = memory;
  }

  /** @param {number} part */
  records(part) {
    const address = this.#wasm.exchange_address(part) >>> 0;
    return new Cursor(new DataView(this.#memory.buffer), address, this.#wasm.exchange_bytes(part));
  }

  /** @param {number} part */
  text(part) {
    return this.#decode(this.#wasm.exchange_address(part), this.#wasm.exchange_bytes(part));
  }

  texts() {
    return Array.from({ length: this.length }, (_, part) => this.text(part));
  }

  /**
   * Three parts each, from that one on.
   * @param {number} first
   * @returns {Props}
   */
  props(first) {
    // With no prototype, `constructor` and `__proto__` are keys like any other.
    const props = Object.create(null);
    for (let part = first; part < this.length; part += 3) {
      props[this.text(part)] = this.#prop(this.text(part + 1), part + 2);
    }
    return Object.freeze(props);
  }

  /** @param {ErrorCode} code */
  error(code) {
    if (code !== ErrorCode.BadLevel) return new ChollaError(code, this.text(0));
    const [line, column] = this.records(3).list((it) => it.u32() || null);
    return new LevelError(this.text(1), { file: this.text(2) || null, line, column });
  }

  /** What Rust said as it panicked. It is empty after any other trap. */
  panic() {
    return this.#decode(this.#wasm.trap_address(), this.#wasm.trap_bytes());
  }

  /**
   * @param {string} type
   * @param {number} part
   */
  #prop(type, part) {
    if (type === "text") return this.text(part);
    if (type === "bool") return this.records(part).u32() !== 0;
    if (type === "float") return this.records(part).f64();
    const whole = this.records(part).i64();
    return Number.isSafeInteger(Number(whole)) ? Number(whole) : whole;
  }

  /**
   * @param {number} address
   * @param {number} bytes
   */
  #decode(address, bytes) {
    return DECODER.decode(new Uint8Array(this.#memory.buffer, address >>> 0, bytes));
  }
}
