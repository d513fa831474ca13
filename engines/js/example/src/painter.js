import { DrawnSort } from "cholla";
import { paintBackdrop, paintObject } from "./shapes.js";

/** @import { Drawn, DrawnImage, Level, Rect } from "cholla" */
/** @import Phaser from "phaser" */

/** The canvas's height in pixels. Its width follows the level's view. */
const HEIGHT = 540;

/** Shows what a run says to draw, with game objects that it uses again in each frame. */
export class Painter {
  #scene;
  #backdrop;
  /** Each texture's key, by the level's name for the image. */
  #textures;
  /** @type {Phaser.GameObjects.Image[]} */
  #images = [];
  /** @type {Phaser.GameObjects.Graphics[]} */
  #shapes = [];

  /**
   * @param {Phaser.Scene} scene
   * @param {Level} level
   * @param {Rect} view
   */
  constructor(scene, level, view) {
    this.#scene = scene;
    this.#textures = new Map(level.images.map((image) => [image, level.resolve(image)]));
    this.#backdrop = scene.add.graphics().setDepth(-1);
    scene.scale.setGameSize(Math.round((HEIGHT * view.w) / view.h), HEIGHT);
  }

  /**
   * @param {Rect} view
   * @param {Drawn[]} drawing
   */
  paint(view, drawing) {
    const { add, scale } = this.#scene;
    paintBackdrop(this.#backdrop.clear(), view.x, scale.width, HEIGHT);
    for (const it of [...this.#images, ...this.#shapes]) it.setVisible(false);
    let [images, shapes] = [0, 0];
    for (const [depth, drawn] of drawing.entries()) {
      const box = onScreen(drawn.rect, view);
      if (drawn.sort === DrawnSort.Image) {
        this.#images[images] ??= add.image(0, 0, "__WHITE");
        this.#dress(this.#images[images++].setDepth(depth).setVisible(true), drawn, box);
      } else {
        this.#shapes[shapes] ??= add.graphics();
        const pen = this.#shapes[shapes++].clear().setDepth(depth).setVisible(true);
        if (drawn.sort === DrawnSort.Object) paintObject(pen, drawn, box);
        else
          pen.fillStyle(rgb(drawn.color), alpha(drawn.color)).fillRect(box.x, box.y, box.w, box.h);
      }
    }
  }

  /**
   * @param {Phaser.GameObjects.Image} sprite
   * @param {DrawnImage} drawn
   * @param {Rect} box
   */
  #dress(sprite, { image, source, flip, color }, { x, y, w, h }) {
    const texture = this.#scene.textures.get(this.#textures.get(image) ?? image);
    const frame = `${source.x} ${source.y} ${source.w} ${source.h}`;
    if (!texture.has(frame)) texture.add(frame, 0, source.x, source.y, source.w, source.h);
    sprite.setTexture(texture.key, frame).setPosition(x + w / 2, y + h / 2);
    sprite.setTint(rgb(color)).setAlpha(alpha(color));
    // A diagonal flip is a vertical one and a quarter turn, which exchanges the other two.
    if (flip.diagonal)
      sprite.setAngle(90).setDisplaySize(h, w).setFlip(flip.vertical, !flip.horizontal);
    else sprite.setAngle(0).setDisplaySize(w, h).setFlip(flip.horizontal, flip.vertical);
  }
}

/**
 * A level's Y points up and the screen's down. Each side is rounded, so that tiles leave no seams.
 * @param {Rect} rect
 * @param {Rect} view
 * @returns {Rect}
 */
function onScreen(rect, view) {
  const pixels = (/** @type {number} */ units) => Math.round((units * HEIGHT) / view.h);
  const [left, top] = [rect.x - view.x, view.y + view.h - rect.y - rect.h];
  const [x, y] = [pixels(left), pixels(top)];
  return { x, y, w: pixels(left + rect.w) - x, h: pixels(top + rect.h) - y };
}

const rgb = (/** @type {number} */ color) => color >>> 8;
const alpha = (/** @type {number} */ color) => (color & 0xff) / 0xff;
