// Starts the game that is in the page, and connects the devices to it.

import { followGamepads } from "./gamepad.js";
import { Keeper, keptScores } from "./keeping.js";
import { followKeyboard } from "./keyboard.js";
import { Menu } from "./menu.js";
import { Motion } from "./motion.js";
import { canvas, focusGame, part, say } from "./page.js";
import { distrustEmulatedPixels } from "./pixels.js";
import loadModule, { hashAfter, start } from "./player.js";
import { followScreen } from "./screen.js";
import { statusOf } from "./status.js";
import { followFingers } from "./touch.js";

/** @param {string} game */
function obstacle(game) {
  const trial = document.createElement("canvas");
  if (game.startsWith("<")) {
    return "This page holds no game yet. Make one with: cholla convert level.ron game.html";
  }
  if (!globalThis.WebAssembly || !globalThis.DecompressionStream) {
    return "This browser is too old for the game, or has WebAssembly turned off. Try a newer one.";
  }
  if (!trial.getContext("webgl2") && !trial.getContext("webgl")) {
    return "The game needs WebGL, which this browser lacks or has turned off. Turn on its graphics acceleration, or try another browser.";
  }
  return undefined;
}

function unpackedModule() {
  const text = atob(part("wasm").textContent ?? "");
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

/** @param {string} game */
async function play(game) {
  const stop = () => say("The game has stopped. Reload the page to go on.");
  addEventListener("error", (event) => event.error instanceof WebAssembly.RuntimeError && stop());
  // It listens while the module loads, and so knows by the first frame whether to ask.
  const motion = new Motion();
  distrustEmulatedPixels(canvas);
  await loadModule({ module_or_path: await unpackedModule() });

  const changes = new EventTarget();
  const announce = () => queueMicrotask(() => changes.dispatchEvent(new Event("change")));
  const byTouch = matchMedia("(pointer: coarse)").matches;
  const player = await start(canvas, game, keptScores(), byTouch, announce);

  const keeper = new Keeper(player, game);
  const menu = new Menu(player, motion, keeper, announce);
  changes.addEventListener("change", () => {
    const status = statusOf(player);
    if (status.screen !== "Playing") keeper.store();
    menu.show(status);
  });
  motion.feed(player, announce);
  followFingers(player);
  followGamepads(player);
  followKeyboard();
  followScreen(player, changes, announce);

  canvas.addEventListener("webglcontextlost", () => {
    player.pause();
    stop();
    part("stage").inert = true;
    part("foot").classList.add("lost");
    announce();
  });
  part("message").hidden = true;
  focusGame();
  announce();
  // For tests, and for the curious with a console.
  Object.assign(globalThis, { cholla: { player, hashAfter } });
}

const game = part("game").textContent ?? "";
const cause = obstacle(game);
if (cause) {
  say(cause);
} else {
  play(game).catch((error) => say(`The game cannot start: ${error}`));
}
