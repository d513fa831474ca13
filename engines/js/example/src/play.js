import { Button, EventKind, Status } from "cholla";
import Phaser from "phaser";
import { say } from "./hud.js";
import { Painter } from "./painter.js";

/** @import { Level, Run, RunEvent } from "cholla" */

const KEYS = {
  LEFT: Button.Left,
  RIGHT: Button.Right,
  UP: Button.Up,
  DOWN: Button.Down,
  SPACE: Button.Jump,
  X: Button.Dash,
  S: Button.Swap,
};
/** In ms. After a longer stall the game goes on where it was, instead of fast-forwarding. */
const LONGEST_FRAME = 250;

/** Plays one level. Cholla has all the rules, and Phaser the keys, the clock and the screen. */
export class Play extends Phaser.Scene {
  /** @param {{ level: Level }} data */
  create({ level }) {
    const keyboard = this.input.keyboard;
    if (!keyboard) throw new Error("the game needs a keyboard");
    const game = new Playthrough(this, level, keyboard);
    const update = (/** @type {number} */ _time, /** @type {number} */ delta) => game.frame(delta);
    this.events.on("update", update);
    this.events.once("shutdown", () => {
      this.events.off("update", update);
      game.close();
    });
  }
}

class Playthrough {
  #scene;
  #level;
  #painter;
  #keys;
  /** @type {Run} */
  #run;
  /** The time that has passed and has not been simulated yet, in ms. */
  #owed = 0;
  /** What was pressed since the last tick, so that no tap falls between two. */
  #tapped = 0;
  /** @type {string | null} The file that the goal leads to, once it is reached. */
  #next = null;

  /**
   * @param {Phaser.Scene} scene
   * @param {Level} level
   * @param {Phaser.Input.Keyboard.KeyboardPlugin} keyboard
   */
  constructor(scene, level, keyboard) {
    this.#scene = scene;
    this.#level = level;
    this.#run = level.start();
    this.#painter = new Painter(scene, level, this.#run.view);
    this.#keys = Object.entries(KEYS).map(([name, button]) => {
      const key = keyboard.addKey(name).on("down", () => {
        this.#tapped |= button;
      });
      return { key, button };
    });
    keyboard.addKey("R").on("down", () => this.#restart());
    keyboard.addKey("ENTER").on("down", () => this.#goOn());
  }

  /** @param {number} delta In ms. */
  frame(delta) {
    const run = this.#run;
    const tick = 1000 / this.#level.tickRate;
    for (this.#owed += Math.min(delta, LONGEST_FRAME); this.#owed >= tick; this.#owed -= tick) {
      const held = this.#keys.reduce((all, it) => all | (it.key.isDown ? it.button : 0), 0);
      run.step(held | this.#tapped);
      this.#tapped = 0;
      for (const event of run.events()) this.#react(event);
    }
    const view = run.view;
    this.#painter.paint(view, run.drawing(view));
    say("score", `${this.#level.name} · Score ${run.score}`);
    say("message", this.#message());
  }

  close() {
    this.#run.close();
    this.#level.close();
  }

  /** @param {RunEvent} event */
  #react({ kind, object }) {
    if (kind === EventKind.Death) this.#scene.cameras.main.shake(200, 0.008);
    if (kind === EventKind.Win && object) this.#next = this.#level.object(object)?.next ?? null;
  }

  #message() {
    const status = this.#run.status;
    if (status === Status.Dead) return "Ouch!\nEnter goes back to the last checkpoint";
    if (status === Status.Won) return `You made it!\nEnter plays ${this.#next ? "on" : "again"}`;
    return "";
  }

  #goOn() {
    const status = this.#run.status;
    if (status === Status.Dead) this.#run.respawn();
    if (status !== Status.Won) return;
    if (this.#next) this.#scene.scene.start("loading", { url: this.#level.resolve(this.#next) });
    else this.#restart();
  }

  #restart() {
    this.#run.close();
    this.#run = this.#level.start();
    this.#next = null;
  }
}
