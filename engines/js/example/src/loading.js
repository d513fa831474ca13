import { Level } from "cholla";
import Phaser from "phaser";
import { say } from "./hud.js";

/** Loads a level and its images, and then starts the play. */
export class Loading extends Phaser.Scene {
  /** @param {{ url: string }} data */
  async create({ url }) {
    try {
      const level = await Level.load(url);
      for (const image of level.images) this.load.image(image, level.resolve(image));
      this.load.once("complete", () => this.scene.start("play", { level })).start();
    } catch (error) {
      say("message", String(error));
    }
  }
}
