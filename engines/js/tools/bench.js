// Times a step through the package, on the level and the inputs of `engines/core`'s example `step`.

import { Button, Level } from "../src/index.js";

const STEPS = 1_000_000;
const ROUNDS = 5;

const level = await Level.load(new URL("../../../levels/first-steps.ron", import.meta.url));
let best = Number.POSITIVE_INFINITY;
let hash = "";
for (let round = 0; round < ROUNDS; round++) {
  const run = level.start();
  const began = performance.now();
  for (let tick = 0; tick < STEPS; tick++) {
    run.step((tick % 80 < 40 ? Button.Right : Button.Left) | (tick % 40 < 10 ? Button.Jump : 0));
  }
  best = Math.min(best, performance.now() - began);
  hash = run.hash().toString(16).padStart(16, "0");
  run.close();
}
console.log(`JavaScript: ${Math.round((best * 1e6) / STEPS)} ns a step, to ${hash}`);
