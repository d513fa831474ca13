// What the script `replay` runs once it has built the module.

import { ChollaError, Level } from "../src/index.js";

const [file, name] = process.argv.slice(2);
try {
  const run = (await Level.load(file)).startReplay(name);
  while (run.stepReplay());
  console.log(`tick ${run.tick}, hash ${run.hash().toString(16).padStart(16, "0")}`);
} catch (error) {
  if (!(error instanceof ChollaError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
