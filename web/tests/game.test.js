// A game in one file: what is in it, where it opens, and what it keeps.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { DESK, exported, folder, Game, newTab, open } from "./games.js";
import { CHECKOUT, cholla, DIST, serve } from "./harness.js";

const MAGENTA_PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z/AfAAQAAf8iCjrwAAAAAElFTkSuQmCC";

function written(name, fields, objects) {
  const player = "Player(rect: (8, 8, 8, 8)), Solid(rect: (0, 0, 64, 8))";
  const text = `Level(version: 2, bounds: (0, 0, 64, 48), ${fields} objects: [${player}, ${objects}])`;
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test("the canyon's three levels and their art are under 3 MB gzipped", (t) => {
  const size = gzipSync(readFileSync(exported("levels/canyon-1.ron"))).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size < 3_000_000);
});

test("every shipped replay has the same hash as on the desktop", async (t) => {
  const { page } = await open(t, "levels/first-steps.ron", DESK);
  const isLevel = (name) => name.endsWith(".ron") && !/-(art|tuning)\./.test(name);
  for (const name of readdirSync(join(CHECKOUT, "levels")).filter(isLevel)) {
    const [level, json] = [`levels/${name}`, join(folder, `${name}.json`)];
    const [, game] = readFileSync(exported(level), "utf8").match(
      /id="game" type="text\/plain">([^<]*)/,
    );
    cholla("convert", level, json);
    const { replays } = JSON.parse(readFileSync(json, "utf8"));
    assert.ok(replays.length > 0, name);
    for (const replay of replays) {
      const last = cholla("simulate", level, "--replay", replay.name, "--last", "--json");
      const hash = await page.evaluate(
        ([game, name, { inputs, seed }]) =>
          globalThis.cholla.hashAfter(game, name, inputs, seed && BigInt(seed)),
        [game, name, replay],
      );
      assert.equal(hash, JSON.parse(last).hash, `${name}: ${replay.name}`);
    }
  }
});

test("hostile text stays text, and a goal leads on to a level with art", async (t) => {
  const name = "</title></script><script>throw 1</script><!--game--><!-- &lt; \u2028🌵 仙人掌";
  const quoted = JSON.stringify(name);
  writeFileSync(join(folder, "a b.png"), MAGENTA_PIXEL, "base64");
  const sheet = `(name: "s", image: "a b.png", size: (1, 1), tile: (1, 1))`;
  const sprite = `(name: "p", kind: Solid, sheet: "s", fit: true, idle: [0])`;
  written("&'🌵.ron", `name: "Second", sheets: [${sheet}], sprites: [${sprite}],`, "");
  const fields = `name: ${quoted}, props: {${quoted}: ${quoted}},`;
  const level = written("first.ron", fields, `Goal(rect: (32, 8, 8, 8), next: "&'🌵.ron")`);

  const game = await open(t, level, DESK);
  const { page } = game;
  assert.equal(await page.title(), name);
  await page.keyboard.down("ArrowRight");
  assert.equal((await game.reaches("Won")).name, name);
  await game.pressesUntil(
    () => page.keyboard.press("Space"),
    ({ name }) => name === "Second",
  );
  const isMagenta = async (png) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(png)]));
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, 1, 1).data.join() === "255,0,255,255";
  };
  const floor = { x: 20, y: 390, width: 1, height: 1 };
  let isDrawn = false;
  for (let frame = 0; frame < 20 && !isDrawn; frame++) {
    isDrawn = await page.evaluate(isMagenta, [...(await page.screenshot({ clip: floor }))]);
  }
  assert.ok(isDrawn);
});

test("tries and the best score outlast a reload, and the tries are saved as one file", async (t) => {
  const game = await open(t, "levels/cactus-run.ron", DESK);
  const { page } = game;
  await page.mouse.click(280, 60);
  const { best } = await game.reaches("GameOver");
  assert.ok(best > 0);
  await page.reload();
  assert.equal((await game.reaches("Start")).best, best);

  await page.keyboard.press("Space");
  await game.runsFor(3);
  await page.keyboard.press("p");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save my tries" }).click();
  const download = await saving;
  assert.equal(download.suggestedFilename(), "cactus-run.tries.ron");
  const outcomes = readFileSync(await download.path(), "utf8").match(/(?<=outcome: )\w+/g);
  assert.deepEqual([outcomes.length, outcomes[0]], [2, "Dead"]);
});

/** Plays a moment of a new try, and pauses. */
async function triesOnce(game) {
  await game.page.keyboard.press("r");
  await game.runsFor(2);
  await game.page.keyboard.press("p");
  await game.page.getByRole("button", { name: "Save my tries" }).waitFor();
}

test("the three newest games of one title each keep their own tries", async (t) => {
  const game = new Game(await newTab(t, DESK));
  const triesOf = async (edition) => {
    const level = written(`edition-${edition}.ron`, `name: "Same", seed: ${edition},`, "");
    await game.page.goto(pathToFileURL(exported(level)).href);
    return (await game.reaches("Start")).tries;
  };
  for (const edition of [1, 2, 3, 4]) {
    assert.equal(await triesOf(edition), 0);
    await triesOnce(game);
  }
  assert.deepEqual([await triesOf(2), await triesOf(1)], [1, 0]);
});

test("past what can be kept, the oldest tries give way, and leaving asks first", async (t) => {
  const game = await open(t, "levels/first-steps.ron", DESK);
  const { page } = game;
  await triesOnce(game);
  const long = `Try(level: 0, seed: 1, outcome: Dead, inputs: "${"1L 1R ".repeat(200_000)}"),`;
  const earlier = (await game.tries()).replace(/tries: \[/, `$&${long}`);
  await page.evaluate((text) => globalThis.cholla.player.restoreTries(text), earlier);
  await triesOnce(game);
  await page.getByText("cannot keep all your tries").waitFor();

  const questions = [];
  page.on("dialog", (dialog) => questions.push(dialog.type()) && dialog.accept());
  await page.reload();
  assert.equal((await game.reaches("Start")).tries, 2);
  await page.reload();
  assert.deepEqual(questions, ["beforeunload"]);
});

test("the tries can still be saved when the picture is lost", async (t) => {
  const game = await open(t, "levels/first-steps.ron", DESK);
  const { page } = game;
  await page.keyboard.press("Space");
  await game.runsFor(2);
  await page.evaluate(() => {
    document
      .querySelector("canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")
      .loseContext();
  });
  await page.getByText("Reload the page").waitFor();
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save my tries" }).click();
  assert.match(readFileSync(await (await saving).path(), "utf8"), /outcome: Running/);
});

test("in a sandboxed frame it scrolls nothing, pauses when left, and copies its tries", async (t) => {
  exported("levels/first-steps.ron");
  const frame = `<iframe sandbox="allow-scripts" src="first-steps.html" width="480" height="320">`;
  writeFileSync(
    join(folder, "index.html"),
    `<link rel="icon" href="data:,">
    <body style="height: 5000px; margin: 0">${frame}</iframe><textarea></textarea>`,
  );
  const [site, page] = [await serve(folder), await newTab(t, DESK)];
  t.after(site.close);
  await page.goto(site.address);
  const game = new Game(page.frames()[1]);
  await game.reaches("Start");
  await assert.rejects(game.page.evaluate(() => localStorage.length));

  await page.mouse.click(240, 30);
  for (const key of ["Space", "ArrowDown", "PageDown", "End"]) await page.keyboard.press(key);
  await page.keyboard.down("ArrowLeft");
  await game.until(({ place }) => place[0] === 0);
  await game.runsFor(15);
  assert.equal(await page.evaluate(() => scrollY), 0);
  await page.mouse.click(520, 400);
  await game.reaches("Paused");

  await game.page.getByText("cannot keep all your tries").waitFor();
  await game.page.getByRole("button", { name: "Save my tries" }).click();
  await game.page.getByRole("button", { name: "Copy my tries" }).click();
  await game.page.getByText("Copied.").waitFor();
  await page.getByRole("textbox").press("ControlOrMeta+v");
  assert.equal(await page.getByRole("textbox").inputValue(), await game.tries());
});

test("a page that cannot play says why", async (t) => {
  const page = await newTab(t, DESK);
  const says = (text) => page.getByRole("alert").getByText(text).waitFor();
  await page.goto(pathToFileURL(join(DIST, "cholla-player.html")).href);
  await says("holds no game");

  const file = exported("levels/first-steps.ron");
  writeFileSync(`${file}.html`, readFileSync(file, "utf8").replace('{"first"', '{"worst"'));
  await page.goto(pathToFileURL(`${file}.html`).href);
  await says("damaged");

  const opensUnder = (allowed) => {
    const policy = `<meta http-equiv="Content-Security-Policy" content="script-src ${allowed}">`;
    writeFileSync(`${file}.html`, readFileSync(file, "utf8").replace("<head>", `$&${policy}`));
    return page.goto(pathToFileURL(`${file}.html`).href);
  };
  await opensUnder("'none'");
  await says("needs JavaScript");
  await opensUnder("'unsafe-inline'");
  await says("scripts are not allowed");
  await opensUnder("'unsafe-inline' data:");
  await says("cannot start");
  await opensUnder("'unsafe-inline' data: 'wasm-unsafe-eval'");
  await page.getByRole("button", { name: "Full screen" }).waitFor();

  await page.addInitScript(() => {
    HTMLCanvasElement.prototype.getContext = () => null;
  });
  await page.goto(pathToFileURL(file).href);
  await says("needs WebGL");
});
