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

/** Why a level cannot be used, and where. Its message is `FILE:LINE:COLUMN: reason`. */
export class LevelError extends ChollaError {
  /** @override */
  name = "LevelError";

  /**
   * @param {string} reason
   * @param {{ file: string | null, line: number | null, column: number | null }} place
   * @param {{ cause?: unknown }} [options] There is a cause only if a file could not be read.
   */
  constructor(reason, { file, line, column }, options) {
    const inText = line === null ? "" : `line ${line}, column ${column}`;
    const place = file === null ? inText : line === null ? file : `${file}:${line}:${column}`;
    super(ErrorCode.BadLevel, place ? `${place}: ${reason}` : reason, options);
    /** What is wrong, without the place. @readonly */
    this.reason = reason;
    /** The level or its tuning file. It is null for contents that came from no file. @readonly */
    this.file = file;
    /** From 1, or null if the fault has no place. @readonly */
    this.line = line;
    /** In characters from 1, or null if the fault has no place. @readonly */
    this.column = column;
  }
}

/**
 * The message of whatever was thrown, and of its cause: Node's own says only "fetch failed".
 * @param {unknown} error
 */
export function messageOf(error) {
  if (!(error instanceof Error)) return String(error);
  const detail = error.cause instanceof Error && error.cause.message;
  return detail ? `${error.message}: ${detail}` : error.message;
}
