// Plays the canyon's three levels, or any other that is shipped: `?level=dune-run.ron`.

import Phaser from "phaser";
import { Loading } from "./loading.js";
import { Play } from "./play.js";

const game = new Phaser.Game({
  parent: "game",
  width: 864,
  height: 540,
  pixelArt: true,
  audio: { noAudio: true },
  // The scene caps the time that a frame catches up, and needs the real time for that.
  fps: { smoothStep: false },
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
});
game.scene.add("loading", Loading);
game.scene.add("play", Play);
game.scene.start("loading", {
  url: new URLSearchParams(location.search).get("level") ?? "canyon-1.ron",
});
