// The shapes of what is given and answered. Y points up. Answers are copies, which never change.

/** @import { DrawnSort, EventKind, Kind } from "./codes.js" */

/**
 * What a file holds. As bytes it is UTF-8, or UTF-16 with a byte-order mark.
 * @typedef {string | Uint8Array | ArrayBuffer} Contents
 */

/**
 * A point, a move or a velocity.
 * @typedef {object} Vec2
 * @property {number} x To the right.
 * @property {number} y Upwards.
 */

/**
 * A rectangle, by its bottom-left corner.
 * @typedef {object} Rect
 * @property {number} x
 * @property {number} y
 * @property {number} w
 * @property {number} h
 */

/**
 * The game's own data. A whole number is a bigint only if a number cannot hold it safely.
 * @typedef {Readonly<Record<string, boolean | number | bigint | string | undefined>>} Props
 */

/**
 * What the level's file says of an object.
 * @typedef {object} LevelObject
 * @property {string} id
 * @property {string} tag
 * @property {string} layer
 * @property {string | null} next The file of the level that a goal leads to.
 * @property {Props} props
 */

/**
 * An object as it is at the current tick.
 * @typedef {object} Placed
 * @property {string} id A spawned object has its spawner's and a number: `cacti#3`.
 * @property {Kind} kind
 * @property {boolean} grounded Whether it stands on something.
 * @property {boolean} risesLeft Whether it is a slope whose top corner is on the left.
 * @property {Rect} rect
 * @property {Vec2} velocity In units/s.
 */

/**
 * An object that has no art, which the game draws in its own way. Its `color` is `0xRRGGBBAA`, and
 * white if it has none.
 * @typedef {{ sort: typeof DrawnSort.Object, color: number } & Omit<Placed, "velocity">} DrawnObject
 */

/**
 * A tile, a sprite, a picture or a piece of a skin.
 * @typedef {object} DrawnImage
 * @property {typeof DrawnSort.Image} sort
 * @property {string} image One of the level's `images`.
 * @property {Rect} source The part to draw, in pixels from the image's top-left corner.
 * @property {Rect} rect The place in the level that it is stretched to fill.
 * @property {Flip} flip
 * @property {number} color What each pixel is multiplied by, as `0xRRGGBBAA`.
 * @property {number | null} seeThrough A colour of the image that is not to be drawn.
 */

/**
 * How an image is mirrored.
 * @typedef {object} Flip
 * @property {boolean} diagonal The top-right and the bottom-left corner change places, first of all.
 * @property {boolean} horizontal Left and right change places.
 * @property {boolean} vertical The top and the bottom change places.
 */

/**
 * An area in one colour.
 * @typedef {object} DrawnFill
 * @property {typeof DrawnSort.Fill} sort
 * @property {Rect} rect
 * @property {number} color As `0xRRGGBBAA`.
 */

/** @typedef {DrawnObject | DrawnImage | DrawnFill} Drawn */

/**
 * Something that happened during a tick.
 * @typedef {object} RunEvent
 * @property {EventKind} kind
 * @property {string} body The id of the player, the crate or the enemy that it happened to.
 * @property {string | null} object The id of the other object, where there is one.
 */

/**
 * A body pressing on something during a tick. Resting is a contact too.
 * @typedef {object} Contact
 * @property {string} a The body's id: the player's, if it is one of the two.
 * @property {string} b The id of what it pressed on, or `bounds` for a side of the level.
 * @property {Vec2} normal The unit vector from `b` to `a`.
 * @property {Vec2} push The correction that `b` made to `a`'s move.
 */

/**
 * Something that stopped a swept box.
 * @typedef {object} Hit
 * @property {string} id
 * @property {boolean} isGround Whether the box could stand on it.
 * @property {Vec2} normal The unit vector from the obstacle to the box.
 * @property {Vec2} push The correction that it made to the move.
 * @property {number} fraction The part of the move, from 0 to 1, that was made before the hit.
 */

/**
 * What became of a swept box.
 * @typedef {object} Slide
 * @property {Rect} rect Where it ends up.
 * @property {Hit[]} hits What stopped it, earliest first.
 * @property {string[]} crossed The ids of what it passed through or ended in, which do not block.
 */

/**
 * How rectangle A overlaps rectangle B.
 * @typedef {object} Overlap
 * @property {Rect} intersection
 * @property {number} area
 * @property {number} percentA The area as a percentage of A.
 * @property {number} percentB The area as a percentage of B.
 * @property {number} percentSmaller The area as a percentage of the smaller rectangle.
 * @property {number} percentUnion The area as a percentage of what the two cover together.
 * @property {Vec2} depth For each axis, the shortest move that takes A out of B.
 * @property {Vec2} push The shorter of those two moves.
 */

export {};
