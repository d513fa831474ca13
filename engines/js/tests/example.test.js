import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { browse } from "./browser.js";
import { folderWith, PACKAGE, serve } from "./support.js";

test("the Phaser game loads a level with art, and plays one to a death and a retry", async (t) => {
  const [cwd, site] = [join(PACKAGE, "example"), folderWith()];
  execFileSync("node_modules/.bin/vite", ["build", "--logLevel", "error", "--outDir", site], {
    cwd,
  });
  const { page, errors } = await browse(t);
  await page.goto(await serve(t, site));
  await page.getByText("Slime Creek · Score 0").waitFor();
  await page.goto(`${page.url()}?level=cactus-run.ron`);

  // The first cactus comes by itself.
  const death = page.getByText("Ouch!");
  await death.waitFor();
  await page.keyboard.press("r");
  await death.waitFor({ state: "hidden" });
  assert.deepEqual(errors, []);
});
