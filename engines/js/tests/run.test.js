import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import {
  accelerometerTilt,
  Button,
  DrawnSort,
  ErrorCode,
  EventKind,
  Kind,
  Level,
  overlap,
  Status,
} from "../src/index.js";
import { hold, inCheckout, played, read, rect, refuses, shipped, yard } from "./support.js";

const COIN = `Marker(id: "coin", rect: (30, 10, 8, 8), points: 5, signal: "paid"),`;

test("a run steps, scores, signals and wins", () => {
  const run = yard(`${COIN} Goal(id: "flag", rect: (90, 10, 9, 30))`).start();
  assert.deepEqual(
    [run.tick, run.score, run.status, run.signal("paid")],
    [0, 0, Status.Running, 0],
  );
  const events = hold(run, Button.Right, 60);
  assert.deepEqual([run.tick, run.score, run.status, run.signal("paid")], [60, 5, Status.Won, 1]);
  assert.deepEqual(events.at(-1), { kind: EventKind.Win, body: "hero", object: "flag" });
  assert.deepEqual([run.get("coin"), run.signal("unknown")], [null, 0]);
});

test("it says where things are, and what presses on what", () => {
  const run = yard(`Slope(id: "hill", rect: (99, 10, 20, 20), rises: Left)`).start();
  hold(run, Button.Left, 5);
  assert.deepEqual(run.player(), {
    id: "hero",
    kind: Kind.Player,
    grounded: true,
    risesLeft: false,
    rect: rect(0, 10, 10, 10),
    velocity: { x: 0, y: 0 },
  });
  assert.equal(run.get("hill").risesLeft, true);
  assert.deepEqual(run.view, rect(0, 0, 400, 200));
  assert.deepEqual(run.overlapping(rect(0, 0, 20, 20)), [run.get("floor"), run.player()]);
  assert.deepEqual(
    run
      .contacts()
      .map(({ a, b, normal }) => [a, b, normal])
      .sort(),
    [
      ["hero", "bounds", { x: 1, y: 0 }],
      ["hero", "floor", { x: 0, y: 1 }],
    ],
  );
});

test("actions apply as the next tick starts", async () => {
  const run = yard(COIN).start();
  run.place(200.5, 100);
  run.kick(0, 300);
  run.off("coin");
  assert.equal(run.player().rect.x, 0);
  run.step(0);
  assert.deepEqual(
    [run.player().rect.x, run.player().velocity.y > 0, run.get("coin")],
    [200.5, true, null],
  );
  run.on("coin");
  run.respawn();
  run.step(0);
  assert.deepEqual([run.player().rect.x, run.get("coin").id], [0, "coin"]);
  run.off("hero");
  run.step(0);
  assert.equal(run.player(), null);
  refuses(() => run.off("nobody"), ErrorCode.NotFound, /nobody/);

  const jumper = (await shipped("tilt-jump")).start();
  jumper.tilt(-3, 0);
  hold(jumper, 0, 5);
  assert.ok(jumper.player().velocity.x < 0);
});

test("a drawing has the art, and the objects that have none", async () => {
  const run = (await shipped("canyon-1")).start();
  const images = run.drawing(rect(0, 0, 2000, 640));
  assert.ok(images.every((it) => it.sort === DrawnSort.Image && it.image === "art/canyon.png"));
  assert.ok(
    images.some((it) => it.flip.horizontal) && images.some((it) => it.color === 0xf2555aff),
  );
  assert.ok(images.some((it) => it.source.x === 0 && it.source.y === 80 && it.rect.w === 32));

  const plain = yard("", `layers: [(name: "Sky", fill: "#102030")],`).start();
  const [fill, ...objects] = plain.drawing(plain.view);
  assert.deepEqual(fill, { sort: DrawnSort.Fill, rect: plain.view, color: 0x102030ff });
  assert.deepEqual(
    objects.map((it) => [it.sort, it.id]),
    [
      [DrawnSort.Object, "floor"],
      [DrawnSort.Object, "hero"],
    ],
  );
});

test("a sweep says what stopped a box and what it crossed", () => {
  assert.deepEqual(
    yard(COIN)
      .start()
      .sweep(rect(30, 50, 8, 8), { x: 0, y: -80 }),
    {
      rect: rect(30, 10, 8, 8),
      hits: [
        {
          id: "floor",
          isGround: true,
          normal: { x: 0, y: 1 },
          push: { x: 0, y: 40 },
          fraction: 0.5,
        },
      ],
      crossed: ["coin"],
    },
  );
});

test("rectangles and the accelerometer need no level", () => {
  assert.deepEqual(overlap(rect(0, 0, 10, 10), rect(5, 2, 20, 20)), {
    intersection: rect(5, 2, 5, 8),
    area: 40,
    percentA: 40,
    percentB: 10,
    percentSmaller: 40,
    percentUnion: 4000 / 460,
    depth: { x: -5, y: -8 },
    push: { x: -5, y: 0 },
  });
  assert.equal(overlap(rect(0, 0, 10, 10), rect(10, 0, 10, 10)), null);
  assert.deepEqual(accelerometerTilt({ x: 6, y: 3 }, { x: 6, y: 0 }, 90), { x: 3, y: 0 });
});

test("a seed keeps all 64 bits", async () => {
  const level = await shipped("cactus-run");
  const seeds = [7, 7n, 2n ** 64n - 1n, 2n ** 64n - 2n, 2n ** 63n - 1n];
  assert.equal(new Set(seeds.map((seed) => level.start(seed).hash())).size, seeds.length - 1);
  assert.match(level.start(2n ** 64n - 1n).recording("mine"), /18446744073709551615/);
});

test("a snapshot takes a run and its recording back, more than once", () => {
  const run = yard().start();
  hold(run, Button.Right, 10);
  const [snapshot, before] = [run.snapshot(), [run.hash(), run.recording("mine")]];
  for (const buttons of [Button.Jump, Button.Left]) {
    hold(run, buttons, 10);
    assert.notEqual(run.hash(), snapshot.hash());
    run.restore(snapshot);
    assert.deepEqual([run.hash(), run.recording("mine")], before);
  }
  refuses(() => run.restore(yard().start()), ErrorCode.BadArgument, /another level/);
});

test("a game that Rust saved goes on here, and is saved as Rust saves it", () => {
  const level = Level.fromRon(read("tests/frozen/v1/saved-level.ron"));
  const saved = read("tests/frozen/v1/saved-game.ron");
  const [resumed, replayed] = [level.resume(saved), level.startReplay("through")];
  while (replayed.tick < resumed.tick) replayed.stepReplay();
  assert.deepEqual([resumed.tick, resumed.hash()], [75, replayed.hash()]);
  assert.equal(level.resume(Buffer.from(replayed.save())).hash(), replayed.hash());
  assert.equal(resumed.save().trim(), saved.trim());

  const drop = resumed.overlapping(level.bounds).find((it) => it.id.includes("#"));
  assert.match(drop.id, /^rain#\d+$/);
  assert.deepEqual([resumed.get(drop.id), level.object(drop.id).id], [drop, drop.id]);

  refuses(() => resumed.recording("mine"), ErrorCode.NotRecorded);
  refuses(() => level.resume(saved.slice(0, 200)), ErrorCode.BadSave, /damaged/);
  refuses(() => yard().resume(saved), ErrorCode.BadSave, /another level/);
});

test("a recording opens, and its replay ends as the run did", async () => {
  const run = (await shipped("canyon-1")).start(2n ** 63n + 5n);
  hold(run, Button.Right | Button.Jump, 50);
  run.kick(0.123456, 400);
  run.off("slime-1");
  hold(run, Button.Right, 90);
  assert.equal(played(Level.fromRon(run.recording("bug 🌵")), "bug 🌵").hash(), run.hash());
  refuses(() => run.recording(""), ErrorCode.BadArgument);
  refuses(() => run.stepReplay(), ErrorCode.BadArgument, /no stored replay/);
});

test("every shipped replay ends as its file expects", async () => {
  const files = readdirSync(inCheckout("levels")).filter((it) => it.endsWith(".ron"));
  const expectations = files.flatMap((file) => {
    const found = read(`levels/${file}`).matchAll(/\(name: "([^"]+)".*expect: (\w+)/g);
    return [...found].map(([, name, status]) => [file, name, status]);
  });
  assert.ok(expectations.length >= 8);
  for (const [file, name, status] of expectations) {
    const level = await Level.load(inCheckout(`levels/${file}`));
    assert.equal(played(level, name).status, Status[status], `${file} ${name}`);
  }
});
