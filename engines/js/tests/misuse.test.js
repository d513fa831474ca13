import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Engine } from "../src/engine.js";
import { accelerometerTilt, Button, ErrorCode, Level, overlap, Run } from "../src/index.js";
import { caught, hold, rect, refuses, yard, yardText } from "./support.js";

const [box, zero] = [rect(0, 0, 9, 9), { x: 0, y: 0 }];

/** A valid use of each getter and method but `close`. */
function everyUse(it) {
  const given = {
    object: ["hero"],
    resolve: ["a"],
    startReplay: ["a"],
    resume: [""],
    step: [0],
    tilt: [0, 0],
    place: [0, 0],
    kick: [0, 0],
    off: ["hero"],
    on: ["hero"],
    get: ["hero"],
    overlapping: [box],
    drawing: [box],
    signal: ["a"],
    sweep: [box, zero],
    restore: [it],
    recording: ["a"],
  };
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(it));
  const uses = names.filter((name) => !["constructor", "close"].includes(name));
  return uses.map((name) => () => it[name](...(given[name] ?? [])));
}

test("what is closed throws, and may be closed again", () => {
  for (const close of ["close", Symbol.dispose]) {
    const level = yard();
    const [run, other] = [level.start(), level.start()];
    for (const it of [level, run]) {
      it[close]();
      for (const use of everyUse(it)) refuses(use, ErrorCode.BadHandle, /is closed/);
      it[close]();
    }
    refuses(() => other.restore(run), ErrorCode.BadHandle);
    other.step(0);
    assert.equal(other.player().id, "hero");
  }
});

test("nothing is coerced, and a refused call changes nothing", () => {
  const level = yard();
  const run = level.start();
  const before = run.save();
  const ofNumber = [
    (it) => run.step(it),
    (it) => run.tilt(it, 0),
    (it) => run.place(0, it),
    (it) => run.kick(it, 0),
    (it) => run.drawing({ ...box, w: it }),
    (it) => run.overlapping({ ...box, y: it }),
    (it) => run.sweep(box, { x: 0, y: it }),
    (it) => overlap(box, { ...box, h: it }),
    (it) => accelerometerTilt(zero, zero, it),
    (it) => level.start(it),
  ];
  const ofOthers = [
    ...["off", "on", "get", "signal", "recording", "drawing", "overlapping", "restore"].map(
      (name) => (it) => run[name](it),
    ),
    ...["object", "resolve", "startReplay", "resume"].map((name) => (it) => level[name](it)),
    (it) => Level.fromRon(it),
    (it) => Level.linkedFiles(it),
    (it) => Level.fromRon("", { a: it }),
    (it) => new Level(it),
    (it) => new Run(it),
    (it) => Run.prototype.step.call(it, 0),
  ];
  for (const call of [...ofNumber, ...ofOthers]) {
    for (const it of [undefined, null, true, {}, [1], level])
      assert.throws(() => call(it), TypeError, `${call}`);
  }
  for (const call of ofOthers) assert.throws(() => call(1), TypeError, `${call}`);
  for (const call of ofNumber) {
    assert.throws(() => call("0"), TypeError);
    for (const it of [Number.NaN, Number.POSITIVE_INFINITY, 2 ** 64])
      refuses(() => call(it), ErrorCode.BadArgument);
  }
  for (const it of [-1, 0.5, 128, 2 ** 32]) refuses(() => run.step(it), ErrorCode.BadArgument);
  for (const it of [-1, -1n, 0.5, 2 ** 53, 2n ** 64n])
    refuses(() => level.start(it), ErrorCode.BadArgument);
  refuses(() => run.drawing(rect(0, 0, -1, 1)), ErrorCode.BadArgument, /negative/);
  refuses(() => accelerometerTilt(zero, zero, 45), ErrorCode.BadArgument);
  assert.throws(() => Level.fromRon(yardText(), ["a.ron"]), TypeError);
  assert.equal(run.save(), before);
});

test("answers stay right while the memory grows", () => {
  const run = yard().start();
  const [player, hash] = [run.player(), run.hash()];
  const tag = "x".repeat(4_000_000);
  const markers = Array.from({ length: 3000 }, (_, i) => `Marker(rect: (${i / 10}, 50, 1, 1)),`);
  const large = yard(`${markers.join("")} Marker(id: "m", rect: (0, 50, 1, 1), tag: "${tag}")`);
  assert.equal(large.start().drawing(large.bounds).length, 3003);
  assert.equal(large.object("m").tag, tag);
  assert.deepEqual([run.player(), run.hash()], [player, hash]);
});

test("a run is freed when it is closed or collected, and not before", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const level = yard();
  // Handles count up, so one more start tells the numbers of those before it.
  const nextNumber = () =>
    Engine.current.call(
      (wasm) => wasm.level_load(),
      (reply) => reply.records(0).u32(),
      [Buffer.from(yardText())],
    );
  const isOpen = (number) => {
    try {
      return Engine.current.call(
        (wasm) => wasm.run_hash(number),
        () => true,
      );
    } catch (error) {
      return error.code !== ErrorCode.BadHandle;
    }
  };
  const kept = level.start();
  level.start().close();
  level.start();
  const last = nextNumber();
  const states = () => [3, 2, 1].map((back) => isOpen(last - back));
  assert.deepEqual(states(), [true, false, true]);
  for (let tries = 0; tries < 100 && isOpen(last - 1); tries++) await setTimeout(10, collect());
  assert.deepEqual([states(), kept.tick], [[true, false, false], 0]);
});

test("a panic is an error, takes all that was open, and spares what is loaded later", () => {
  const level = yard();
  const run = level.start();
  hold(run, Button.Right, 9);
  const saved = run.save();

  const panic = caught(() =>
    Engine.current.call(
      (wasm) => wasm.exchange_address(99),
      () => {},
    ),
  );
  assert.deepEqual([panic.name, panic.code], ["ChollaError", ErrorCode.Internal]);
  assert.match(panic.message, /index out of bounds/);

  const fresh = yard().resume(saved);
  for (const use of [...everyUse(level), ...everyUse(run), () => fresh.restore(run)]) {
    refuses(use, ErrorCode.Internal, /earlier failure/);
    assert.equal(caught(use).cause, panic);
  }
  level.close();
  run.close();
  assert.equal(fresh.save(), saved);
});

test("a game's stack overflow within a call is named as a cause, and saves outlive it", () => {
  const run = yard().start();
  const saved = run.save();
  const recurse = () => run.tick + recurse();
  caught(recurse);
  refuses(() => run.tick, ErrorCode.Internal, /stack overflow/);
  assert.equal(yard().resume(saved).save(), saved);
});
