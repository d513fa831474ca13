// Readers of the records in `engines/core`. They have no padding, so each is read field by field.

import { DrawnSort } from "./codes.js";

/** @import { EventKind, Kind, Status } from "./codes.js" */
/** @import { Cursor } from "./cursor.js" */
/** @import { Contact, Drawn, Hit, Overlap, Placed, Rect, RunEvent, Vec2 } from "./types.js" */

/**
 * The text that a level's records refer to by its place.
 * @typedef {{ ids: readonly string[], images: readonly string[] }} Names
 */

const NO_OBJECT = -1;
const BOUNDS = -2;
const GROUNDED = 1;
const RISES_LEFT = 2;
const FLIP_HORIZONTAL = 1;
const FLIP_VERTICAL = 2;
const FLIP_DIAGONAL = 4;
const HIT_GROUND = 1;
const HIT_CROSSED = 2;

/** @type {(it: Cursor) => Vec2} */
export const readVec2 = (it) => ({ x: it.f64(), y: it.f64() });

/** @type {(it: Cursor) => Rect} */
export const readRect = (it) => ({ x: it.f64(), y: it.f64(), w: it.f64(), h: it.f64() });

/** @type {(it: Cursor, names: Names) => string} */
const readRef = (it, { ids }) => {
  const index = it.i32();
  const serial = it.u32();
  if (index === NO_OBJECT) return "";
  if (index === BOUNDS) return "bounds";
  return serial === 0 ? ids[index] : `${ids[index]}#${serial}`;
};

/** @type {(it: Cursor, names: Names) => Placed} */
export const readPlaced = (it, names) => {
  const id = readRef(it, names);
  const kind = /** @type {Kind} */ (it.u32());
  const flags = it.u32();
  const grounded = (flags & GROUNDED) !== 0;
  const risesLeft = (flags & RISES_LEFT) !== 0;
  return { id, kind, grounded, risesLeft, rect: readRect(it), velocity: readVec2(it) };
};

/** @type {(it: Cursor, names: Names) => Drawn} */
export const readDrawn = (it, names) => {
  const sort = it.u32();
  const image = it.i32();
  const id = readRef(it, names);
  const kind = /** @type {Kind} */ (it.u32());
  const flags = it.u32();
  const rect = readRect(it);
  const source = readRect(it);
  const flips = it.u32();
  const color = it.u32();
  const seeThrough = it.u32() || null;
  it.u32(); // Reserved.

  if (sort === DrawnSort.Fill) return { sort, rect, color };
  if (sort === DrawnSort.Image) {
    const flip = {
      diagonal: (flips & FLIP_DIAGONAL) !== 0,
      horizontal: (flips & FLIP_HORIZONTAL) !== 0,
      vertical: (flips & FLIP_VERTICAL) !== 0,
    };
    return { sort, image: names.images[image], source, rect, flip, color, seeThrough };
  }
  const grounded = (flags & GROUNDED) !== 0;
  const risesLeft = (flags & RISES_LEFT) !== 0;
  return { sort: DrawnSort.Object, id, kind, grounded, risesLeft, rect, color };
};

/** @type {(it: Cursor, names: Names) => RunEvent} */
export const readEvent = (it, names) => ({
  kind: /** @type {EventKind} */ (it.u32()),
  body: readRef(it, names),
  object: readRef(it, names) || null,
});

/** @type {(it: Cursor, names: Names) => Contact} */
export const readContact = (it, names) => ({
  a: readRef(it, names),
  b: readRef(it, names),
  normal: readVec2(it),
  push: readVec2(it),
});

/**
 * A hit, or only the id of what was crossed.
 * @type {(it: Cursor, names: Names) => Hit | string}
 */
export const readHit = (it, names) => {
  const id = readRef(it, names);
  const flags = it.u32();
  it.u32(); // Reserved.
  const isGround = (flags & HIT_GROUND) !== 0;
  const hit = { id, isGround, normal: readVec2(it), push: readVec2(it), fraction: it.f64() };
  return flags & HIT_CROSSED ? id : hit;
};

/** @type {(it: Cursor) => Overlap} */
export const readOverlap = (it) => ({
  intersection: readRect(it),
  area: it.f64(),
  percentA: it.f64(),
  percentB: it.f64(),
  percentSmaller: it.f64(),
  percentUnion: it.f64(),
  depth: readVec2(it),
  push: readVec2(it),
});

/** @param {Cursor} it */
export const readSummary = (it) => ({
  tick: Number(it.u64()),
  score: Number(it.i64()),
  status: /** @type {Status} */ (it.u32()),
  tickRate: it.u32(),
  view: readRect(it),
});
