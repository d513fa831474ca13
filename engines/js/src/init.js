import { bytes } from "./arguments.js";
import { ErrorCode } from "./codes.js";
import { Engine } from "./engine.js";
import { ChollaError, messageOf } from "./errors.js";
import { nameOf, readFile, toAddress } from "./files.js";

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Loads the wasm module, once. `Level.load` does that by itself.
 * @param {string | URL | Uint8Array | ArrayBuffer} [wasm] The address or the bytes of
 *   `cholla/cholla.wasm`, for a bundler that does not bring it along.
 * @returns {Promise<void>}
 */
export function init(wasm) {
  loading ??= compile(wasm).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/**
 * Bundlers look for a `new URL` of just this form.
 * @param {string | URL | Uint8Array | ArrayBuffer} wasm
 */
async function compile(wasm = new URL("../dist/cholla.wasm", import.meta.url)) {
  if (typeof wasm !== "string" && !(wasm instanceof URL)) {
    return Engine.compile(bytes(wasm, "wasm"));
  }
  try {
    await Engine.compile((await readFile(toAddress(wasm, "wasm"))).bytes);
  } catch (cause) {
    const advice = "give `init` the address of cholla/cholla.wasm";
    const message = `cannot load ${nameOf(wasm)}: ${messageOf(cause)}; ${advice}`;
    throw new ChollaError(ErrorCode.NotFound, message, { cause });
  }
}
