// What the game draws in its own way: the sky, and the objects that have no art.

import { Kind } from "cholla";

/** @import { DrawnObject, Rect } from "cholla" */
/** @import Phaser from "phaser" */
/** @typedef {Phaser.GameObjects.Graphics} Pen */

const [EARTH, SAND, WOOD, GREEN] = [0x8a5a3b, 0xe9c27c, 0xb97a3c, 0x3f9b5a];
const [GOLD, CREAM, INK, RED, VIOLET] = [0xf5c43b, 0xfff8ec, 0x33283a, 0xe5544b, 0xa653c4];
const RANGES = [
  { color: 0xe6c3ae, pace: 0.1, top: 0.5 },
  { color: 0xdaa98c, pace: 0.25, top: 0.68 },
];

/**
 * A sky, and hills that pass more slowly than the level.
 * @param {Pen} pen
 * @param {number} scroll
 * @param {number} width
 * @param {number} height
 */
export function paintBackdrop(pen, scroll, width, height) {
  pen.fillGradientStyle(0x8ec9ee, 0x8ec9ee, 0xfdeacb, 0xfdeacb).fillRect(0, 0, width, height);
  for (const { color, pace, top } of RANGES) {
    pen.fillStyle(color);
    for (let x = 0; x < width; x += 4) {
      const along = (x + scroll * pace) / 130 + top * 20;
      const y =
        2 * Math.round((height * top + 34 * Math.sin(along) + 14 * Math.sin(along * 2.3)) / 2);
      pen.fillRect(x, y, 4, height - y);
    }
  }
}

/**
 * @param {Pen} pen
 * @param {DrawnObject} object
 * @param {Rect} box On the screen, by its top-left corner.
 */
export function paintObject(pen, { kind, risesLeft }, { x, y, w, h }) {
  const [right, bottom, middle] = [x + w, y + h, x + w / 2];
  const round = Math.min(w, h) / 3;
  switch (kind) {
    case Kind.Solid:
      pen.fillStyle(EARTH).fillRect(x, y, w, h);
      pen.fillStyle(SAND).fillRect(x, y, w, Math.min(h, 5));
      break;
    case Kind.Slope: {
      const [peak, foot] = risesLeft ? [x, right] : [right, x];
      pen.fillStyle(EARTH).fillTriangle(foot, bottom, peak, bottom, peak, y);
      pen.lineStyle(5, SAND).lineBetween(foot, bottom + 2, peak, y + 2);
      break;
    }
    case Kind.Ladder:
      pen
        .fillStyle(WOOD)
        .fillRect(x, y, 4, h)
        .fillRect(right - 4, y, 4, h);
      for (let rung = y + 4; rung < bottom - 3; rung += 14) pen.fillRect(x, rung, w, 3);
      break;
    case Kind.Rung:
    case Kind.Crate:
      pen.fillStyle(EARTH).fillRect(x, y, w, h);
      pen.fillStyle(WOOD).fillRect(x + 2, y + 2, w - 4, h - 4);
      break;
    case Kind.Cactus:
      pen.fillStyle(GREEN).fillRoundedRect(x, y, w, h, { tl: round, tr: round, bl: 0, br: 0 });
      break;
    case Kind.Marker:
      pen.fillStyle(GOLD).fillEllipse(middle, y + h / 2, w, h);
      break;
    case Kind.Goal:
    case Kind.Checkpoint:
      pen.fillStyle(INK).fillRect(x, y, 3, h);
      pen.fillStyle(kind === Kind.Goal ? RED : GREEN);
      pen.fillTriangle(x + 3, y, right, y + h / 5, x + 3, y + h / 2.5);
      break;
    case Kind.Player:
    case Kind.Enemy:
      pen.fillStyle(kind === Kind.Player ? CREAM : VIOLET).fillRoundedRect(x, y, w, h, round);
      pen.lineStyle(2, INK).strokeRoundedRect(x, y, w, h, round).fillStyle(INK);
      pen.fillRect(middle - 5, y + h / 4, 3, 5).fillRect(middle + 2, y + h / 4, 3, 5);
      break;
    case Kind.Zone:
      pen.fillStyle(CREAM, 0.25).fillRect(x, y, w, h);
      break;
  }
}
