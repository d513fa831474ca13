// The user's own files, in a browser that gives handles to them.

import assert from "node:assert/strict";
import { test } from "node:test";
import { LEVEL, stage } from "./editor-user.js";

const site = stage();

const TUNED = LEVEL.replace("objects", 'tuning: "hero.ron", objects');
const TUNING = "(physics: (gravity: 777))";

/** Has the pickers give real handles, to files in the browser's private file system. */
function withPrivateDisk() {
  const handle = async (path) => {
    const [folder, name] = path.split("/");
    const root = await navigator.storage.getDirectory();
    const parent = await root.getDirectoryHandle(folder, { create: true });
    return parent.getFileHandle(name, { create: true });
  };
  const { createWritable } = FileSystemFileHandle.prototype;
  FileSystemFileHandle.prototype.createWritable = function () {
    return disk.isFull ? Promise.reject(new Error("no room")) : createWritable.call(this);
  };
  window.disk = {
    read: async (path) => (await (await handle(path)).getFile()).text(),
    async write(path, text) {
      const stream = await (await handle(path)).createWritable();
      await stream.write(text);
      await stream.close();
    },
  };
  window.showOpenFilePicker = () => Promise.all(disk.picked.map(handle));
  // The real one empties the file too.
  window.showSaveFilePicker = () =>
    disk.write(disk.picked[0], "").then(() => handle(disk.picked[0]));
}

const read = (user, path) => user.page.evaluate((it) => disk.read(it), path);
const write = (user, ...file) => user.page.evaluate((it) => disk.write(...it), file);
const set = (user, state) => user.page.evaluate((it) => void Object.assign(disk, it), state);

/** A file that is being replaced cannot be read. */
const holds = (user, path, words) =>
  user.waitsFor(async () => (await read(user, path).catch(() => "")).includes(words));

/** Opens a tab, and in it those files, which are written first. */
async function tabWith(profile, files) {
  const user = await site.tab(profile);
  for (const file of Object.entries(files)) await write(user, ...file);
  await set(user, { picked: Object.keys(files) });
  await user.presses("Control+o");
  await user.until((it) => it.name === "yard.ron" && it.objects === 3);
  return user;
}

const profile = (t) => site.profile(t, { prepare: [withPrivateDisk] });

test("a file is followed, saved in place and saved as another", async (t) => {
  const user = await tabWith(await profile(t), { "work/yard.ron": LEVEL });
  await write(user, "work/yard.ron", LEVEL.replace("objects", "physics: (gravity: 777), objects"));
  await user.until((it) => it.gravity === 777);

  await user.draws([320, 96], [384, 128]);
  await user.presses("Control+s");
  await holds(user, "work/yard.ron", "(320, 96, 64, 32)");
  await set(user, { picked: ["work/copy.ron"] });
  await user.presses("Control+Shift+s");
  await holds(user, "work/copy.ron", "(320, 96, 64, 32)");
  await user.until((it) => it.notice === "Saved copy.ron");
});

test("a failure is no save, even after a reload, and the file can be written later", async (t) => {
  const user = await tabWith(await profile(t), { "work/yard.ron": LEVEL });
  const failsToSave = async (...corners) => {
    await set(user, { isFull: true });
    await user.draws(...corners);
    await user.presses("Control+s");
    await user.reads("yard.ron was not written: no room");
    assert.ok((await user.state()).isModified);
    assert.deepEqual(user.downloads, []);
  };
  await failsToSave([320, 96], [384, 128]);
  await user.answers("Download");
  assert.match((await user.receives("yard.ron")).text, /\(320, 96, 64, 32\)/);

  await failsToSave([128, 96], [192, 128]);
  await set(user, { isFull: false });
  await user.answers("Try again");
  await holds(user, "work/yard.ron", "(128, 96, 64, 32)");
  await user.until((it) => !it.isModified);

  await failsToSave([448, 96], [512, 128]);
  await user.reloads();
  await user.reads("Changes to yard.ron are only in this browser");
  await user.reloads();
  assert.equal(user.questions, 2);
});

test("a tuning file that could not be written is written with the next save", async (t) => {
  const user = await tabWith(await profile(t), { "work/yard.ron": TUNED, "work/hero.ron": TUNING });
  await set(user, { isFull: true });
  await user.clicks(/^hero/, "Button");
  const slider = await user.sees("Gravity slider");
  await user.drags(slider, { ...slider, x: slider.x + 40 });
  await user.reads("hero.ron was not written: no room");
  await set(user, { isFull: false });
  await user.presses("Control+s");
  await holds(user, "work/hero.ron", `${(await user.state()).gravity}`);
  await user.page.locator(".card").waitFor({ state: "detached" });
});

test("a file that the editor refuses to replace is not left empty, nor written later", async (t) => {
  const user = await tabWith(await profile(t), { "work/yard.ron": TUNED, "work/hero.ron": TUNING });
  for (const path of ["work/hero.ron", "other/hero.ron"]) {
    await set(user, { picked: [path] });
    await user.presses("Control+Shift+s");
    await user.sees(/^Cannot save/);
    await user.presses("Escape");
    assert.equal(await read(user, "work/hero.ron"), TUNING);
  }
  await user.clicks(/^hero/, "Button");
  const slider = await user.sees("Gravity slider");
  await user.drags(slider, { ...slider, x: slider.x + 40 });
  await holds(user, "work/hero.ron", `${(await user.until((it) => it.gravity !== 777)).gravity}`);
  assert.equal(await read(user, "other/hero.ron"), "");
});

test("a copy that is opened in another tab does not take this one's saves", async (t) => {
  const shared = await profile(t);
  const one = await tabWith(shared, { "work/yard.ron": LEVEL });
  const two = await tabWith(shared, { "backup/yard.ron": LEVEL });
  const opened = (user) =>
    user.page.evaluate("JSON.parse(sessionStorage['cholla-sitting']).opened");
  await two.waitsFor(async () => (await opened(two)) !== (await opened(one)));
  await two.page.close();
  await one.draws([320, 96], [384, 128]);
  await one.presses("Control+s");
  await holds(one, "work/yard.ron", "(320, 96, 64, 32)");
  assert.equal(await read(one, "backup/yard.ron"), LEVEL);
});
