import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { browse } from "./browser.js";
import { folderWith, HANG_UP, PACKAGE, serve } from "./support.js";

const site = folderWith();
execFileSync("node_modules/.bin/vite", ["build", "--logLevel", "error", "--outDir", site], {
  cwd: join(PACKAGE, "example"),
});

/** How many colours the canvas has. It is read within a frame, after which WebGL clears it. */
async function countColours() {
  await new Promise(requestAnimationFrame);
  const canvas = document.querySelector("canvas");
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  return new Set(new Uint32Array(pen.getImageData(0, 0, canvas.width, canvas.height).data.buffer))
    .size;
}

test("the Phaser game", async (t) => {
  const { page, errors } = await browse(t);
  const warning = page.locator("#warning");
  const openCanyon = async (failures) => {
    await page.goto(await serve(t, site, failures));
    await page.getByText("Slime Creek · Score 0").waitFor();
    return page.evaluate(countColours);
  };

  await t.test("draws a level's art, or says what it lacks", async () => {
    const dressed = await openCanyon();
    assert.equal(await warning.textContent(), "");
    const blank = await openCanyon({ "art/canyon.png": HANG_UP });
    assert.match(await warning.textContent(), /canyon.png did not load/);
    assert.ok(dressed > blank, `${dressed} colours with the image, and ${blank} without`);
    await openCanyon({ "canyon-art.ron": HANG_UP });
    assert.match(await warning.textContent(), /canyon-art.ron/);
  });

  await t.test("plays to a death and a retry", async () => {
    await page.goto(`${await serve(t, site)}?level=cactus-run.ron`);
    // The first cactus comes by itself, and again so soon that a poll could miss the retry.
    await page.getByText("Ouch!").evaluate((line) => {
      const observer = new MutationObserver(() => {
        window.wasCleared ||= line.textContent === "";
      });
      observer.observe(line, { childList: true });
    });
    await page.keyboard.press("r");
    await page.waitForFunction(() => window.wasCleared);
  });
  assert.deepEqual(errors, []);
});
