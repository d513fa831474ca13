// The numbers that stand for names. They never change, and more may come.

/** What an object is. */
export const Kind = Object.freeze({
  Player: 0,
  Solid: 1,
  Ladder: 2,
  Rung: 3,
  Cactus: 4,
  Crate: 5,
  Goal: 6,
  Marker: 7,
  Spawner: 8,
  Enemy: 9,
  Checkpoint: 10,
  Slope: 11,
  Zone: 12,
});
/** @typedef {(typeof Kind)[keyof typeof Kind]} Kind */

/** What happened. */
export const EventKind = Object.freeze({
  Escape: 0,
  Jump: 1,
  Hit: 2,
  Land: 3,
  Bounce: 4,
  Wrap: 5,
  Enter: 6,
  Collect: 7,
  Leave: 8,
  Squeeze: 9,
  Fall: 10,
  Death: 11,
  Win: 12,
  Stomp: 13,
  Crumble: 14,
  Break: 15,
  Return: 16,
  Checkpoint: 17,
  Respawn: 18,
  WallJump: 19,
  Dash: 20,
});
/** @typedef {(typeof EventKind)[keyof typeof EventKind]} EventKind */

/** What is held in a tick. Join them with `|`. */
export const Button = Object.freeze({
  Left: 1,
  Right: 2,
  Up: 4,
  Down: 8,
  Jump: 16,
  Swap: 32,
  Dash: 64,
});
/** @typedef {(typeof Button)[keyof typeof Button]} Button */

/** How a run stands. */
export const Status = Object.freeze({
  /** Neither won nor lost. */
  Running: 0,
  /** A goal was reached. */
  Won: 1,
  /** The player died. */
  Dead: 2,
});
/** @typedef {(typeof Status)[keyof typeof Status]} Status */

/** What there is to draw. */
export const DrawnSort = Object.freeze({
  /** An object that has no art, which the game draws in its own way. */
  Object: 0,
  /** A part of an image. */
  Image: 1,
  /** An area in one colour. */
  Fill: 2,
});
/** @typedef {(typeof DrawnSort)[keyof typeof DrawnSort]} DrawnSort */

/** What went wrong. */
export const ErrorCode = Object.freeze({
  /** A level or its tuning is not valid, or cannot be read. */
  BadLevel: 1,
  /** A saved game is damaged, too new, or of another level. */
  BadSave: 2,
  /** The level has no object or replay of that name, or `init` found no wasm module. */
  NotFound: 3,
  /** An argument is out of range, no finite number, or ill-formed text. */
  BadArgument: 4,
  /** The level or the run is closed. */
  BadHandle: 5,
  /** A run has no recording if it began from a saved game, or has gone on for many hours. */
  NotRecorded: 6,
  /** A stack overflow, no memory left, or a bug in Cholla. All open levels and runs are lost. */
  Internal: 7,
});
/** @typedef {(typeof ErrorCode)[keyof typeof ErrorCode]} ErrorCode */
