// No work is lost in a browser, and one that cannot run the editor is told so.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { LEVEL, stage, withoutHandles } from "./editor-user.js";
import { DIST } from "./harness.js";

const site = stage();

test("a reload asks, and brings back the very last edit", async (t) => {
  const user = await site.user(t);
  await user.opens(site.file("yard.ron", LEVEL));
  await user.reloads();
  await user.until((it) => it.name === "yard.ron");
  assert.equal(user.questions, 0);

  // From now on the database is as slow as one whose page is closed before it has written.
  await user.page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => ({
      objectStore: () => ({ put() {}, delete() {} }),
      commit() {},
    });
  });
  await user.draws([320, 96], [384, 128]);
  await user.reloads();
  assert.equal(user.questions, 1);
  await user.until((it) => it.name === "yard.ron" && it.objects === 4 && it.isModified);
  await user.presses("Control+z");
  await user.until((it) => it.objects === 3 && !it.isModified);
});

test("each tab keeps its own work, and that of a closed one is offered", async (t) => {
  const profile = await site.profile(t);
  const one = await site.tab(profile);
  await one.opens(site.file("yard.ron", LEVEL));
  await one.draws([320, 96], [384, 128]);

  const two = await site.tab(profile);
  assert.ok(!(await two.state()).widgets.some((it) => it.text === "Recover"));
  await two.presses("Alt+n");
  await two.until((it) => it.name === "untitled.ron");
  await two.draws([320, 96], [384, 160]);
  await one.page.close();
  await two.reloads();
  await two.until((it) => it.name === "untitled.ron" && it.objects === 3);

  await two.clicks("Recover");
  await two.clicks("Don't save");
  await two.until((it) => it.name === "yard.ron" && it.objects === 4);
});

function refusingStorage() {
  for (const name of ["indexedDB", "localStorage", "sessionStorage", "BroadcastChannel"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}

function withFullStorage() {
  IDBObjectStore.prototype.put = () => {
    throw new DOMException("full", "QuotaExceededError");
  };
}

for (const [fault, prepare] of [
  ["refuses storage", refusingStorage],
  ["storage is full", withFullStorage],
]) {
  test(`“${fault}” is said once, and the editor works on`, async (t) => {
    const user = await site.user(t, { prepare: [withoutHandles, prepare] });
    await user.opens(site.file("yard.ron", LEVEL));
    await user.reads(fault);
    await user.page.getByRole("button", { name: "Close" }).click();
    await user.draws([320, 96], [384, 128]);
    await user.presses("Control+s");
    assert.match((await user.receives("yard.ron")).text, /\(320, 96, 64, 32\)/);
    assert.equal(await user.page.locator(".card").count(), 0);
  });
}

test("a database whose connection is closed is opened again", async (t) => {
  const user = await site.user(t);
  await user.page.evaluate(() => {
    const { transaction } = IDBDatabase.prototype;
    IDBDatabase.prototype.transaction = function (...all) {
      IDBDatabase.prototype.transaction = transaction;
      this.close();
      return transaction.apply(this, all);
    };
    Storage.prototype.setItem = () => {};
  });
  await user.opens(site.file("yard.ron", LEVEL));
  const isStored = async () => {
    const { openDatabase, readEntries } = await import("./database.js");
    return (await readEntries(await openDatabase())).some((it) => it.path.endsWith("/yard.ron"));
  };
  await user.waitsFor(() => user.page.evaluate(isStored));
  assert.equal(await user.page.locator(".card").count(), 0);
});

test("unsaved work takes the room of an image in the last notes", async (t) => {
  const user = await site.user(t);
  const noted = await user.page.evaluate(async () => {
    const { leaveNotes, readNotes } = await import("./database.js");
    const large = (path) => ({ path, modified: 1, bytes: new Uint8Array(3 << 20).fill(65) });
    for (const path of ["/yard/sky.png", "/cholla/recovery/a.ron"]) leaveNotes([large(path)]);
    return readNotes().map((it) => it.path);
  });
  assert.deepEqual(noted, ["/cholla/recovery/a.ron"]);
});

test("the loss of WebGL is told, and loses nothing", async (t) => {
  const user = await site.user(t);
  await user.opens(site.file("yard.ron", LEVEL));
  await user.draws([320, 96], [384, 128]);
  await user.page.evaluate(() => {
    const context = document.querySelector("canvas").getContext("webgl2");
    context.getExtension("WEBGL_lose_context").loseContext();
  });
  await user.reads("taken WebGL away");
  await user.page.getByRole("button", { name: "Download the level" }).click();
  assert.match((await user.receives("yard.ron")).text, /\(320, 96, 64, 32\)/);
  await Promise.all([
    user.page.waitForEvent("load"),
    user.page.getByRole("button", { name: "Reload" }).click(),
  ]);
  await user.until((it) => it.name === "yard.ron" && it.objects === 4);
});

test("a crash is told, and loses nothing", async (t) => {
  const user = await site.user(t);
  await user.opens(site.file("yard.ron", LEVEL));
  await user.draws([320, 96], [384, 128]);
  await user.waitsFor(() =>
    user.page.evaluate("sessionStorage['cholla-sitting'].includes('copy')"),
  );
  // The editor's clock panics when the browser's goes back before 1970.
  await user.page.evaluate(() => {
    Date.now = () => -1;
  });
  await user.presses("Control+s");
  await user.reads("has stopped");
  await user.reloads();
  await user.until((it) => it.name === "yard.ron" && it.objects === 4 && it.isModified);
});

test("a browser that cannot run the editor is told why", async (t) => {
  const noWebGl = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  for (const [words, options, address = site.server.address] of [
    ["needs WebGL", { prepare: [noWebGl] }],
    ["needs WebAssembly", { prepare: [() => delete window.WebAssembly] }],
    ["needs JavaScript", { javaScriptEnabled: false }],
    ["straight from a disk", {}, pathToFileURL(join(DIST, "index.html")).href],
  ]) {
    const page = await (await site.profile(t, options)).newPage();
    await page.goto(address);
    await page.locator("p:visible", { hasText: /\w/, hasNotText: "Loading" }).first().waitFor();
    assert.match(await page.locator("main").innerText(), new RegExp(words));
  }
});

test("loading shows how far it has come, and says so if it breaks off", async (t) => {
  const page = await (await site.profile(t)).newPage();
  await page.route("**/*.wasm", async (route) => {
    const whole = await (await route.fetch()).body();
    await route.fulfill({ body: whole.subarray(0, whole.length >> 1) });
  });
  await page.goto(site.server.address);
  await page.getByText("could not be loaded").waitFor();
  const shown = await page.locator("progress").evaluate((bar) => bar.position);
  assert.equal(Math.round(shown * 100), 50);
});
