import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ErrorCode, Level } from "../src/index.js";
import {
  folderWith,
  HANG_UP,
  inCheckout,
  PACKAGE,
  played,
  refuses,
  serve,
  shipped,
  yard,
  yardText,
} from "./support.js";

const tuned = (name) => yardText("", `tuning: ${JSON.stringify(name)},`);
const folder = folderWith({
  "levels/odd.ron": tuned("..\\shared\\50% #1?🌵.ron"),
  "shared/50% #1?🌵.ron": "(physics: (tick_rate: 120))",
  "bad.ron": "(version: 1,\n bounds: x)",
  "badly-tuned.ron": tuned("shared/bad.ron"),
  "shared/bad.ron": "\n\n(physics: (gravity: x))",
  "untuned.ron": tuned("lost.ron"),
  "undressed.ron": yardText("", `art: "lost.ron",`),
  "badly-dressed.ron": yardText("", `art: "bad.ron",`),
});

test("a path, a file's URL and a server's URL all follow the tuning and the art", async (t) => {
  const path = inCheckout("levels/canyon-2.ron");
  const site = await serve(t, inCheckout("levels"));
  const hash = played(await shipped("canyon-2"), "intended").hash();
  for (const where of [pathToFileURL(path), pathToFileURL(path).href, `${site}canyon-2.ron?v=2`]) {
    const level = await Level.load(where);
    assert.deepEqual([played(level, "intended").hash(), level.images], [hash, ["art/canyon.png"]]);
    const image = String(where).startsWith("http")
      ? `${site}art/canyon.png`
      : inCheckout("levels/art/canyon.png");
    assert.equal(level.resolve(level.images[0]), image);
  }
  refuses(() => yard().resolve("a.png"), ErrorCode.BadArgument, /no URL or path/);
});

test("a linked file is found beside the real level, whatever its name", async (t) => {
  symlinkSync("levels/odd.ron", join(folder, "link.ron"));
  const site = await serve(t, folder, { "moved.ron": "levels/odd.ron" });
  for (const where of [
    join(folder, "levels/odd.ron"),
    join(folder, "link.ron"),
    `${site}moved.ron`,
  ]) {
    assert.equal((await Level.load(where)).tickRate, 120);
  }
});

test("an error names the file at fault", async (t) => {
  for (const [base, missing] of [
    [`${folder}/`, /ENOENT/],
    [await serve(t, folder), /answered 404/],
  ]) {
    const fails = (name, file, more) =>
      assert.rejects(Level.load(base + name), { name: "LevelError", file: base + file, ...more });
    await fails("bad.ron", "bad.ron", { line: 2 });
    await fails("badly-tuned.ron", "shared/bad.ron", {
      message: `${base}shared/bad.ron:3:20: expected a number`,
    });
    await fails("untuned.ron", "untuned.ron", { line: 1, reason: missing });
    await fails("lost.ron", "lost.ron", { line: null, column: null, reason: missing });
  }
  await assert.rejects(Level.load(undefined), TypeError);
});

test("a level runs without its art, and warns why", async (t) => {
  for (const [where, why] of [
    [join(folder, "undressed.ron"), /lost.ron: .*ENOENT/],
    [`${await serve(t, folder)}undressed.ron`, /lost.ron: .*answered 404/],
    [join(folder, "badly-dressed.ron"), /bad.ron:1:\d+: /],
    [`data:,${encodeURIComponent(yardText("", `art: "a.ron",`))}`, /a.ron: .*no files beside it/],
  ]) {
    const level = await Level.load(where);
    assert.deepEqual([level.images, level.warnings.length, level.start().tick], [[], 1, 0]);
    assert.match(level.warnings[0], why);
  }
  assert.match(yard("", `art: "a.ron",`).warnings[0], /a.ron: .*not supplied/);
  assert.deepEqual((await shipped("canyon-1")).warnings, []);
});

test("only a file that cannot be read has a cause, which is the network's own error", async (t) => {
  const site = await serve(t, folder, { "lost.ron": HANG_UP });
  for (const name of ["lost.ron", "untuned.ron"]) {
    const { cause, reason } = await Level.load(site + name).catch((error) => error);
    assert.ok(cause instanceof TypeError);
    assert.ok(reason.endsWith(`${cause.message}: ${cause.cause.message}`), reason);
  }
  await assert.rejects(Level.load(`${site}bad.ron`), (error) => !("cause" in error));
});

test("an error does not repeat the contents of a data: URL", async () => {
  await assert.rejects(Level.load("data:,(version:1,bounds:x)"), { file: "data:", line: 1 });
});

test("`init` takes the module's bytes, and can be tried again", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { init, Level } from "cholla";
    try { Level.linkedFiles(""); } catch (error) { console.log(error.message); }
    await init("lost.wasm").catch((error) => console.log(error.message));
    await init(readFileSync("dist/cholla.wasm"));
    console.log(Level.linkedFiles('(art: "a.ron")')[0]);`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: PACKAGE,
    encoding: "utf8",
  });
  assert.match(stdout, /^.*await init\(\).*\ncannot load lost.wasm: .*\na.ron\n$/);
});

test("`replay` prints the hash last, and says what is wrong", async () => {
  const replay = (cwd, ...words) =>
    spawnSync(join(PACKAGE, "replay"), words, { cwd, encoding: "utf8" });
  const { status, stdout } = replay(inCheckout("levels"), "canyon-1.ron", "intended");
  const hash = played(await shipped("canyon-1"), "intended").hash();
  assert.deepEqual([status, BigInt(`0x${stdout.match(/ ([\da-f]{16})\n$/)[1]}`)], [0, hash]);
  for (const [words, code, message] of [
    [["bad.ron", "a"], 1, /^bad.ron:2:\d+: expected/],
    [["lost.ron", "a"], 1, /^lost.ron: cannot read/],
    [["undressed.ron", "a"], 1, /no replay `a`/],
    [["bad.ron"], 2, /^Usage/],
  ]) {
    const { status, stderr } = replay(folder, ...words);
    assert.equal(status, code);
    assert.match(stderr, new RegExp(message, "m"));
  }
});
