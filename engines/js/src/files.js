// Files by URL anywhere, and by path where there is a disk.

import { badArgument, wrongType } from "./arguments.js";

/**
 * A URL, or in Node a path.
 * @typedef {URL | string} Address
 */

// Asked for in this way, Node's modules are hidden from bundlers and from browsers.
const fs = globalThis.process?.getBuiltinModule?.("node:fs");
const paths = globalThis.process?.getBuiltinModule?.("node:path");
const urls = globalThis.process?.getBuiltinModule?.("node:url");

/** Two letters at least, so that a Windows drive is no scheme. */
const SCHEME = /^([a-z][a-z\d+.-]+:\/\/|data:|blob:)/i;

/**
 * @param {string | URL} where
 * @param {string} name
 * @returns {Address}
 */
export function toAddress(where, name) {
  if (typeof where !== "string" && !(where instanceof URL)) {
    throw wrongType(where, name, "a string or a URL");
  }
  if (fs && typeof where === "string" && !SCHEME.test(where)) return where;
  const url = new URL(where, globalThis.document?.baseURI ?? globalThis.location?.href);
  return urls && url.protocol === "file:" ? urls.fileURLToPath(url) : url;
}

/**
 * What an error calls it. A `data:` URL holds the whole file, so that is cut short.
 * @param {Address} address
 */
export function nameOf(address) {
  return /^data:/i.test(String(address)) ? "data:" : String(address);
}

/**
 * A file's bytes, and its address after any redirection.
 * @param {Address} address
 * @returns {Promise<{ bytes: Uint8Array, address: Address }>}
 */
export async function readFile(address) {
  if (typeof address === "string") return { bytes: await fs.promises.readFile(address), address };
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  return { bytes, address: response.redirected ? new URL(response.url) : address };
}

/**
 * The file that a level calls `name`. Backslashes count as slashes anywhere.
 * @param {Address} level
 * @param {string} name
 * @returns {Address}
 */
export function linkedFile(level, name) {
  if (level instanceof URL && ["data:", "blob:"].includes(level.protocol)) {
    throw badArgument(`a ${level.protocol} URL has no files beside it`);
  }
  const steps = name.split(/[/\\]/);
  // A name is a path, in which `#`, `?` and `%` mean nothing.
  if (level instanceof URL) return new URL(steps.map(encodeURIComponent).join("/"), level);

  const path = steps.join("/");
  if (paths.isAbsolute(path)) return path;
  // Not `join`, which would resolve a `..` without regard to symbolic links.
  const beside = (/** @type {string} */ file) => paths.format({ ...paths.parse(file), base: path });
  const isLink = fs.existsSync(level) && fs.lstatSync(level).isSymbolicLink();
  // A level behind a link means the file beside its real self, if there is one.
  const real = isLink ? beside(fs.realpathSync(level)) : undefined;
  return real && fs.existsSync(real) ? real : beside(level);
}
