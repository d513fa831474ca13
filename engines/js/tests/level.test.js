import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, ChollaError, ErrorCode, Level, LevelError } from "../src/index.js";
import { caught, hold, played, read, rect, refuses, shipped, yard, yardText } from "./support.js";

test("a level says what is in it", async () => {
  const level = await shipped("canyon-1");
  assert.equal(level.name, "Slime Creek");
  assert.deepEqual(level.bounds, rect(0, 0, 3520, 640));
  assert.equal(level.tickRate, 60);
  assert.deepEqual(level.ids.slice(0, 2), ["hero", "meadow"]);
  assert.deepEqual(
    [level.images, level.signals, level.replays],
    [["art/canyon.png"], ["red"], ["intended"]],
  );
  assert.equal(level.object("flag").next, "canyon-2.ron");
  assert.deepEqual([level.object("nobody"), level.object("bounds")], [null, null]);
});

test("props keep their types and all their bits", () => {
  const props = `{"on": true, "n": -5, "big": 9223372036854775807, "f": 0.1, "__proto__": "text"}`;
  const level = yard(
    `Marker(id: "m", rect: (9, 9, 9, 9), tag: "coin", layer: "loot", props: ${props})`,
    `props: {"par": 30},`,
  );
  const { props: found, ...rest } = level.object("m");
  assert.deepEqual(rest, { id: "m", tag: "coin", layer: "loot", next: null });
  assert.deepEqual(
    { ...found },
    { on: true, n: -5, big: 2n ** 63n - 1n, f: 0.1, ["__proto__"]: "text" },
  );
  assert.deepEqual({ ...level.props }, { par: 30 });
  assert.equal(level.props.constructor, undefined);
});

test("text and bytes give the same level, however the file was saved", () => {
  const text = read("levels/first-steps.ron");
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  const forms = [
    `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    Buffer.from(`..${text}..`).subarray(2, -2),
    new TextEncoder().encode(text).buffer,
    utf16,
    Buffer.from(utf16).swap16(),
  ];
  const hash = (form) => played(Level.fromRon(form), "intended").hash();
  for (const form of forms) assert.equal(hash(form), hash(text));
});

test("a game supplies the tuning and the art", async () => {
  const text = read("levels/canyon-1.ron");
  assert.deepEqual(Level.linkedFiles(text), ["canyon-tuning.ron", "canyon-art.ron"]);
  const files = Level.linkedFiles(text).map((name) => [name, read(`levels/${name}`)]);
  const hash = played(await shipped("canyon-1"), "intended").hash();
  for (const given of [new Map(files), Object.fromEntries(files)]) {
    const level = Level.fromRon(text, given);
    assert.deepEqual([played(level, "intended").hash(), level.images], [hash, ["art/canyon.png"]]);
  }
  refuses(
    () => Level.fromRon(text),
    ErrorCode.BadLevel,
    /^line 6, .*canyon-tuning.ron.*not supplied/,
  );
});

test("a bad level gives its line, column and cause", () => {
  const error = caught(() => Level.fromRon(`(version: 1,\n  name: "🌵", bounds: (0, 0, x, 9))`));
  assert.ok(error instanceof LevelError && error instanceof ChollaError && error instanceof Error);
  const { name, file, line, column, reason, cause, message } = error;
  assert.deepEqual(
    [name, file, line, column, reason, cause],
    ["LevelError", null, 2, 29, "expected a number", undefined],
  );
  assert.equal(message, "line 2, column 29: expected a number");
  refuses(() => Level.fromRon(""), ErrorCode.BadLevel, /empty/);
});

test("deep nesting is a bad level or a bad save, and does not overflow the stack", () => {
  const level = yard();
  for (const open of ["(", "[", "{", "Some(", "(a:", '{"a":', "/*", "Player("]) {
    for (const depth of [60, 127, 20_000]) {
      const deep = open.repeat(depth);
      for (const text of [
        deep,
        `(version: 2, props: {"a": ${deep}`,
        `(version: 2, tuning: ${deep}`,
        yardText(deep),
      ]) {
        assert.deepEqual(Level.linkedFiles(text), []);
        refuses(() => Level.fromRon(text), ErrorCode.BadLevel);
      }
      refuses(() => level.resume(`(version: 1, other: ${deep}`), ErrorCode.BadSave);
    }
  }
});

test("users' text passes unharmed", () => {
  for (const text of ["🌵 é 名", "a\0b", "\uFEFFmarked", "🌵".repeat(300_000)]) {
    const level = yard(
      `Marker(id: "m", rect: (9, 9, 9, 9), tag: "${text}", props: {"${text}": "${text}"})`,
      `name: "${text}",`,
    );
    const { tag, props } = level.object("m");
    const recorded = Level.fromRon(level.start().recording(text));
    assert.deepEqual(
      [level.name, tag, props[text], recorded.name, ...recorded.replays],
      Array(5).fill(text),
    );
    assert.ok(caught(() => level.startReplay(text)).message.includes(text));
  }
  const run = yard(`Marker(id: "名前", rect: (20, 10, 9, 9))`).start();
  assert.ok(hold(run, Button.Right, 30).some((event) => event.object === "名前"));
  assert.equal(run.get("名前").id, "名前");
});

test("ill-formed text is an error", () => {
  refuses(() => yard("", `name: "\uD83C",`), ErrorCode.BadArgument, /surrogate/);
  refuses(() => yard().start().get("\uDF35"), ErrorCode.BadArgument, /surrogate/);
  refuses(
    () => Level.fromRon(Buffer.from("(\n é", "latin1")),
    ErrorCode.BadLevel,
    /^line 2, column 2.*UTF-8/,
  );
  refuses(() => Level.fromRon(new Uint8Array(2 ** 28 + 1)), ErrorCode.BadArgument, /256 MiB/);
});
