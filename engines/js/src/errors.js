import { ErrorCode } from "./codes.js";

/** All that Cholla throws, except for the `TypeError` that an argument of the wrong type gets. */
export class ChollaError extends Error {
  /** @override */
  name = "ChollaError";

  /**
   * @param {ErrorCode} code
   * @param {string} message
   * @param {{ cause?: unknown }} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    /** What went wrong. @readonly */
    this.code = code;
  }
}

/** Why a level cannot be used, and where. Its message is `FILE:LINE:COLUMN: cause`. */
export class LevelError extends ChollaError {
  /** @override */
  name = "LevelError";

  /**
   * @param {string} cause
   * @param {{ file: string | null, line: number | null, column: number | null }} place
   */
  constructor(cause, { file, line, column }) {
    const inText = line === null ? "" : `line ${line}, column ${column}`;
    const place = file === null ? inText : line === null ? file : `${file}:${line}:${column}`;
    super(ErrorCode.BadLevel, place ? `${place}: ${cause}` : cause);
    /** What is wrong, without the place. @readonly */
    this.cause = cause;
    /** The level or its tuning file. It is null for contents that came from no file. @readonly */
    this.file = file;
    /** From 1, or null if the fault has no place. @readonly */
    this.line = line;
    /** In characters from 1, or null if the fault has no place. @readonly */
    this.column = column;
  }
}

/**
 * The message of whatever was thrown.
 * @param {unknown} error
 */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
