// Wasm would coerce anything to a number, and `TextEncoder` anything to text. These refuse instead.

import { ErrorCode } from "./codes.js";
import { ChollaError } from "./errors.js";

/** @import { Contents, Rect, Vec2 } from "./types.js" */

const ENCODER = new TextEncoder();
const LONE_SURROGATE = /\p{Surrogate}/u;

/**
 * The name of a value's type. Unlike `instanceof` it holds for what another frame or realm made.
 * @param {unknown} value
 */
export function typeName(value) {
  const isObject = typeof value === "object" && value !== null;
  if (isObject) return Object.prototype.toString.call(value).slice("[object ".length, -1);
  return value === null ? "null" : typeof value;
}

/**
 * @param {unknown} value
 * @param {string} name
 * @param {string} wanted
 */
export function wrongType(value, name, wanted) {
  return new TypeError(`${name} must be ${wanted}, not ${typeName(value)}`);
}

/** @param {string} message */
export function badArgument(message) {
  return new ChollaError(ErrorCode.BadArgument, message);
}

/**
 * @param {number} value
 * @param {string} name
 */
export function finite(value, name) {
  if (typeof value !== "number") throw wrongType(value, name, "a number");
  if (!Number.isFinite(value)) throw badArgument(`${name} must be a finite number, not ${value}`);
  return value;
}

/**
 * @param {number} value
 * @param {string} name
 */
export function int32(value, name) {
  if ((finite(value, name) | 0) === value) return value;
  throw badArgument(`${name} must be a whole number of 32 bits, not ${value}`);
}

/**
 * @param {bigint | number} value
 * @param {string} name
 */
export function uint64(value, name) {
  if (typeof value !== "bigint" && typeof value !== "number") {
    throw wrongType(value, name, "a bigint or a number");
  }
  const isExact = typeof value === "bigint" || Number.isSafeInteger(value);
  if (isExact && value >= 0 && value < 2n ** 64n) return BigInt(value);
  throw badArgument(`${name} must be a bigint of 64 bits or a safe integer, from 0, not ${value}`);
}

/**
 * @param {Vec2} value
 * @param {string} name
 * @returns {[number, number]}
 */
export function vec2(value, name) {
  if (typeof value !== "object" || value === null) throw wrongType(value, name, "an object");
  return [finite(value.x, `${name}.x`), finite(value.y, `${name}.y`)];
}

/**
 * @param {Rect} value
 * @param {string} name
 * @returns {[number, number, number, number]}
 */
export function rect(value, name) {
  return [...vec2(value, name), finite(value.w, `${name}.w`), finite(value.h, `${name}.h`)];
}

/**
 * @param {string} value
 * @param {string} name
 * @returns {Uint8Array}
 */
export function utf8(value, name) {
  if (typeof value !== "string") throw wrongType(value, name, "a string");
  const at = value.search(LONE_SURROGATE);
  if (at >= 0) throw badArgument(`${name} has half of a surrogate pair at index ${at}`);
  return ENCODER.encode(value);
}

/**
 * @param {Contents} value
 * @param {string} name
 * @returns {Uint8Array}
 */
export function bytes(value, name) {
  if (typeof value === "string") return utf8(value, name);
  if (["Uint8Array", "ArrayBuffer"].includes(typeName(value))) return new Uint8Array(value);
  throw wrongType(value, name, "a string, a Uint8Array or an ArrayBuffer");
}
