// The main job, in the editor in a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { LEVEL, shipped, stage } from "./editor-user.js";
import { cholla } from "./harness.js";

const site = stage();

test("what is drawn and tuned is saved, and the desktop reads it", async (t) => {
  const user = await site.user(t);
  const { gravity } = await user.opens(site.file("yard.ron", LEVEL));
  await user.until((it) => it.verdict === "beatable");

  await user.draws([320, 32], [384, 352]);
  await user.until((it) => it.verdict === "unbeatable");
  await user.waitsFor(async () => (await user.page.title()) === "yard.ron • — Cholla");

  const slider = await user.sees("Gravity slider");
  await user.drags(slider, { ...slider, x: slider.x + 40 });
  const tuned = await user.until((it) => it.gravity !== gravity);

  await user.presses("Control+s");
  const saved = await user.receives("yard.ron");
  await user.until((it) => !it.isModified && it.notice === "Saved yard.ron as a download");
  assert.match(saved.text, /rect: \(320, 32, 64, 320\)/);
  assert.match(saved.text, new RegExp(`gravity: ${tuned.gravity}\\b`));
  assert.match(saved.text, /\/\/ the ground/);
  assert.doesNotThrow(() => cholla("check", saved.path));
});

test("a link brings another user to the same tick, and a damaged one harms nothing", async (t) => {
  const sender = await site.user(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const ruler = await sender.sees("Playhead");
  await sender.drags({ ...ruler, x: ruler.left + 100 }, ruler);
  await sender.pauses();
  const sent = await sender.until((it) => it.playhead > 0);
  await sender.presses("Alt+l");
  const link = await sender.waitsFor(() => sender.page.evaluate("navigator.clipboard.readText()"));
  assert.ok(link.startsWith(`${site.server.address}#`), link);
  await sender.page.close();

  const user = await site.tab(await site.profile(t), link);
  await user.until((it) => it.playhead === sent.playhead && it.objects === sent.objects);
  const { objects } = await user.draws([320, 400], [384, 464]);

  await user.page.goto(link.slice(0, -40));
  await user.sees("Cannot open the link");
  await user.presses("Enter");
  await user.page.goto(link);
  await user.sees("Save your changes?");
  await user.clicks("Cancel");
  await user.reloads();
  await user.until((it) => it.objects === objects && it.playhead === sent.playhead);
  assert.equal(user.page.url(), link);
  await user.clicks("Don't save");
  await user.until((it) => it.objects === sent.objects);
  await user.page.waitForURL(site.server.address);
});

test("objects are copied and pasted, by the keys and by the menu", async (t) => {
  const user = await site.user(t);
  await user.opens(site.file("yard.ron", LEVEL));
  await user.draws([320, 96], [384, 128]);
  await user.presses("Control+c");
  await user.until((it) => it.notice === "Copied 1 object");
  await user.presses("Control+v");
  await user.until((it) => it.objects === 5);
  await user.runs("edit paste");
  await user.until((it) => it.objects === 6);
});

test("the browser keeps its own keys, and the menus show those in their place", async (t) => {
  const user = await site.user(t);
  const isTaken = (init) =>
    user.page.evaluate((init) => {
      const event = new KeyboardEvent("keydown", { ...init, bubbles: true, cancelable: true });
      return !document.activeElement.dispatchEvent(event);
    }, init);
  const withCtrl = [..."nrtwlp10+-", "Tab"].map((key) => ({ key, ctrlKey: true }));
  const others = [{ key: "F5" }, { key: "F12" }, { key: "ArrowLeft", altKey: true }];
  for (const chord of [...withCtrl, ...others, { key: "I", ctrlKey: true, shiftKey: true }]) {
    assert.equal(await isTaken(chord), false, chord.key);
  }
  assert.equal(await isTaken({ key: "d", ctrlKey: true }), true);

  await user.presses("F1");
  await user.sees("Alt+N");
  const shown = (await user.state()).widgets.map((it) => it.text);
  assert.ok(!shown.includes("Ctrl+N") && !shown.includes("Quit"));
  await user.presses("Escape", "Alt+n");
  await user.until((it) => it.name === "untitled.ron");
});

test("a level is played as a game, and exported as a page that runs", async (t) => {
  const user = await site.user(t);
  const hosts = new Set();
  user.page.on("request", (request) => hosts.add(new URL(request.url()).origin));
  await user.reloads();
  await user.opens(site.file("yard.ron", LEVEL.replace("(560, 32", "(96, 32")));
  await user.presses("F4");
  await user.until((it) => it.isInGame);
  await user.page.keyboard.down("ArrowRight");
  await user.pauses();
  await user.pauses();
  await user.page.keyboard.up("ArrowRight");
  await user.presses("Escape");
  await user.until((it) => !it.isInGame && it.takes === 1);

  await user.runs("export png");
  assert.match((await user.receives("yard.png")).text, /^.PNG/);
  await user.runs("export html");
  const game = await user.receives("yard.html");
  assert.deepEqual([...hosts], [new URL(site.server.address).origin]);
  await user.page.goto(pathToFileURL(game.path).href);
  await user.page.locator("canvas").waitFor();
});

test("a dense screen is drawn in full, and an idle page is not drawn again", async (t) => {
  const user = await site.user(t, { deviceScaleFactor: 2 });
  await user.runs("solve after each edit");
  const { size } = await user.opens(shipped("overlap-lab.ron"));
  assert.deepEqual(size, [1280, 720]);
  assert.equal(await user.page.evaluate("document.querySelector('canvas').width"), 2560);

  // The watches on the files look several times in each of these spans.
  await user.waitsFor(async () => {
    const { frames } = await user.state();
    await user.page.waitForTimeout(1000);
    return (await user.state()).frames === frames;
  });
});
