import { Level } from "cholla";
import Phaser from "phaser";
import { say } from "./hud.js";

/** Loads a level and its images, and then starts the play. */
export class Loading extends Phaser.Scene {
  /** @param {{ url: string }} data */
  async create({ url }) {
    try {
      const level = await Level.load(url);
      // A texture's key is its URL, since levels in two folders may use one name.
      const images = level.images.map((image) => level.resolve(image));
      for (const image of images) this.load.image(image, image);
      await new Promise((done) => this.load.once("complete", done).start());
      const lost = images.filter((image) => !this.textures.exists(image));
      say("warning", [...level.warnings, ...lost.map((it) => `${it} did not load`)].join("\n"));
      this.scene.start("play", { level });
    } catch (error) {
      say("message", String(error));
    }
  }
}
