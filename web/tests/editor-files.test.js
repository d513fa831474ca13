// Files on their way into the editor in a browser, and out of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { LEVEL, shipped, stage, withoutHandles } from "./editor-user.js";
import { CHECKOUT } from "./harness.js";

const site = stage();

const MAP = `<map width="3" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../sets/ground.tsx"/>
  <layer name="Ground" width="3" height="2"><data encoding="csv">0,0,0,1,1,1</data></layer>
</map>`;
const TILESET = `<tileset name="ground" tilewidth="16" tileheight="16" tilecount="4" columns="2">
  <image source="../../images/canyon.png"/>
</tileset>`;

const cards = (user) => user.page.locator(".card").allTextContents();

test("a map finds its tileset and its image when they come flat, and late", async (t) => {
  const user = await site.user(t);
  await user.drops(site.file("ground.tsx", TILESET), site.file("pit.tmx", MAP));
  await user.reads("canyon.png is needed too");
  await user.drops(shipped("art/canyon.png"));
  await user.until((it) => it.notice === "Added canyon.png");
  assert.deepEqual(await cards(user), []);
  await user.waitsFor(async () => {
    await user.presses("Enter");
    return (await user.state()).name === "pit.ron";
  });

  await user.presses("Control+s");
  const saved = await user.receives("pit.ron");
  assert.match(saved.text, /Solid\(/);
  assert.match(saved.text, /"\.\.\/\.\.\/images\/canyon\.png"/);
});

test("a world's folder opens at its first level, and a change to its tuning is downloaded", async (t) => {
  const user = await site.user(t);
  const names = ["canyon-2.ron", "canyon-3.ron", "canyon-tuning.ron", "canyon-art.ron"];
  for (const name of [...names, "art/canyon.png"]) {
    site.file(`world/${name}`, readFileSync(shipped(name)));
  }
  const first = site.file("world/start.ron", readFileSync(shipped("canyon-1.ron")));
  await user.drops(dirname(first));
  const { gravity } = await user.until((it) => it.name === "start.ron");
  await user.runs("solve after each edit");
  assert.deepEqual(await cards(user), []);

  await user.clicks(/^canyon-tuning/, "Button");
  const slider = await user.sees("Gravity slider");
  await user.drags(slider, { ...slider, x: slider.x + 40 });
  await user.reads("Changes to canyon-tuning.ron are only in this browser");
  const tuned = await user.until((it) => it.gravity !== gravity);
  await user.reloads();
  assert.equal(user.questions, 1);
  await user.until((it) => it.name === "start.ron" && it.gravity === tuned.gravity);

  await user.presses("Control+s");
  await user.receives("start.ron");
  assert.deepEqual(user.downloads, []);
  await user.answers("Download");
  assert.match((await user.receives("canyon-tuning.ron")).text, new RegExp(`${tuned.gravity}`));
  await user.page.locator(".card").waitFor({ state: "detached" });

  // The page is not told of a download that was cancelled.
  await user.presses("Control+s");
  await user.receives("start.ron");
});

test("a level says which files it lacks, and takes them when they are picked", async (t) => {
  const user = await site.user(t);
  await user.opens(
    site.file("yard.ron", LEVEL.replace("objects", 'tuning: "../Hero.ron", objects')),
  );
  await user.reads("Hero.ron is needed too");
  const add = () => user.page.getByRole("button", { name: "Add files…" }).click();
  await user.picks(add, site.file("hero.ron", "(physics: (gravity: 777))"));
  await user.until((it) => it.gravity === 777 && !it.isModified);
  assert.deepEqual(await cards(user), []);
});

test("a browser that may have refused its picker offers it on a card", async (t) => {
  const unknowing = () => delete Navigator.prototype.userActivation;
  const user = await site.user(t, { prepare: [withoutHandles, unknowing] });
  await user.presses("Control+o");
  await user.picks(() => user.answers("Choose…"), site.file("yard.ron", LEVEL));
  await user.until((it) => it.name === "yard.ron");
});

test("a dropped trace opens, and a dropped image is asked about", async (t) => {
  const user = await site.user(t);
  await user.drops(shipped("art/canyon.png"));
  await user.sees("Add canyon.png");
  await user.presses("Escape");
  await user.drops(join(CHECKOUT, "tests/frozen/v1/trace.jsonl"));
  await user.until((it) => it.isTrace && it.name === "trace.jsonl");
});

test("a tester's tries that are dropped with their level are added to it", async (t) => {
  const user = await site.user(t);
  const level = site.file("level.ron", LEVEL.replace("bounds", 'name: "Frozen", bounds'));
  await user.drops(join(CHECKOUT, "tests/frozen/v1/tries.ron"), level);
  await user.until((it) => it.name === "level.ron" && it.replays === 2);
});

test("Save as asks for a name where the browser does not, and may be cancelled", async (t) => {
  const user = await site.user(t);
  await user.draws([320, 400], [384, 464]);
  await user.presses("Control+Shift+s");
  await user.page.getByRole("button", { name: "Cancel" }).click();
  await user.pauses();
  assert.ok((await user.state()).isModified);

  await user.presses("Control+Shift+s");
  await user.page.getByLabel("File name").fill("boss");
  await user.presses("Enter");
  await user.receives("boss.ron");
  await user.until((it) => it.name === "boss.ron" && !it.isModified);
  assert.deepEqual(user.downloads, []);
});

test("a save that waits for the browser's leave says so, and can be downloaded instead", async (t) => {
  const unanswered = () => {
    FileSystemHandle.prototype.requestPermission = () => new Promise(() => {});
  };
  const user = await site.user(t, { prepare: [unanswered] });
  const file = site.file("yard.ron", LEVEL);
  await user.drops(file);
  await user.until((it) => it.name === "yard.ron");
  await user.draws([320, 96], [384, 128]);
  await user.presses("Control+s");
  await user.page.getByRole("button", { name: "Download instead" }).click();
  assert.match((await user.receives("yard.ron")).text, /\(320, 96, 64, 32\)/);
  assert.equal(readFileSync(file, "utf8"), LEVEL);
});
