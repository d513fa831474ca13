// The package against the source of `engines/core`: its codes, and the layout of its records.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Cursor } from "../src/cursor.js";
import { Button, DrawnSort, ErrorCode, EventKind, Kind, Status } from "../src/index.js";
import { List } from "../src/level.js";
import * as records from "../src/records.js";
import { read } from "./support.js";

const CORE = ["codes", "error", "records", "stage"]
  .map((it) => read(`engines/core/src/${it}.rs`))
  .join("");
const body = (item) => CORE.match(new RegExp(`pub ${item} \\{(.*?)\\n\\}`, "s"))[1];
const constant = (name) => Number(CORE.match(new RegExp(`pub const ${name}: \\w+ = (-?\\d+);`))[1]);

function variants(name) {
  const found = [...body(`enum ${name}`).matchAll(/(\w+) = (\d+),/g)];
  return Object.fromEntries(found.map(([, variant, code]) => [variant, Number(code)]));
}

const READERS = { ...records };
const NUMBERS = {
  u32: Uint32Array,
  i32: Int32Array,
  u64: BigUint64Array,
  i64: BigInt64Array,
  f64: Float64Array,
};

/** Lays a value out as C would. What it leaves out is 0. */
function laidOut(type, value, bytes = []) {
  if (NUMBERS[type]) {
    const number = new NUMBERS[type](value === undefined ? 1 : [value]);
    assert.equal(bytes.length % number.byteLength, 0, "a record has no padding");
    bytes.push(...new Uint8Array(number.buffer));
  } else {
    for (const [, field, inner] of body(`struct ${type}`).matchAll(/pub (\w+): (\w+),/g)) {
      laidOut(inner, value?.[field], bytes);
    }
  }
  return bytes;
}

/** Reads a list of two, so that the record's size counts too. */
function reread(type, value) {
  const { buffer } = new Uint8Array(laidOut(type, value, laidOut(type, value)));
  const names = { ids: ["hero", "rain"], images: ["a.png", "b.png"] };
  const cursor = new Cursor(new DataView(buffer), 0, buffer.byteLength);
  const [first, ...others] = cursor.list((it) => READERS[`read${type}`](it, names));
  assert.deepEqual(others, [first]);
  return first;
}

const [rect, source] = [
  { x: 1, y: 2, w: 3, h: 4.5 },
  { x: 5, y: 6, w: 7, h: 8 },
];
const [normal, push] = [
  { x: 9, y: 10 },
  { x: -11, y: 12 },
];
const [hero, drop] = [{ index: 0 }, { index: 1, serial: 3 }];

test("the codes are core's", () => {
  const tables = { Button, DrawnSort, ErrorCode, EventKind, Kind, Status };
  for (const [name, table] of Object.entries(tables)) {
    assert.deepEqual(table, variants(name));
    assert.ok(Object.isFrozen(table));
  }
  assert.deepEqual({ ...variants("Text"), ...List }, variants("Text"));
});

test("placed and drawn objects are read as core lays them out", () => {
  for (const [flag, name] of [
    ["GROUNDED", "grounded"],
    ["RISES_LEFT", "risesLeft"],
  ]) {
    const record = { object: drop, kind: 11, flags: constant(flag), rect, velocity: push };
    const it = { id: "rain#3", kind: 11, grounded: false, risesLeft: false, [name]: true, rect };
    assert.deepEqual(reread("Placed", record), { ...it, velocity: push });
    assert.deepEqual(reread("Drawn", { ...record, color: 7 }), {
      ...it,
      sort: DrawnSort.Object,
      color: 7,
    });
  }
});

test("images and fills are read as core lays them out", () => {
  const color = 0xff8040c0;
  const fill = { sort: DrawnSort.Fill, rect, color };
  assert.deepEqual(reread("Drawn", fill), fill);
  const unflipped = { diagonal: false, horizontal: false, vertical: false };
  for (const way of Object.keys(unflipped)) {
    const image = { sort: DrawnSort.Image, rect, source, color };
    const flip = constant(`FLIP_${way.toUpperCase()}`);
    assert.deepEqual(reread("Drawn", { ...image, image: 1, flip, see_through: 0xff00ffff }), {
      ...image,
      image: "b.png",
      flip: { ...unflipped, [way]: true },
      seeThrough: 0xff00ffff,
    });
  }
});

test("events, contacts and hits are read as core lays them out", () => {
  const [none, bounds] = [{ index: constant("NO_OBJECT") }, { index: constant("BOUNDS") }];
  assert.deepEqual(reread("Event", { kind: 5, body: hero, object: none }), {
    kind: 5,
    body: "hero",
    object: null,
  });
  assert.deepEqual(reread("Contact", { a: hero, b: bounds, normal, push }), {
    a: "hero",
    b: "bounds",
    normal,
    push,
  });
  const hit = { normal, push, fraction: 0.25 };
  assert.deepEqual(reread("Hit", { ...hit, object: hero, flags: constant("HIT_GROUND") }), {
    ...hit,
    id: "hero",
    isGround: true,
  });
  assert.equal(reread("Hit", { object: drop, flags: constant("HIT_CROSSED") }), "rain#3");
});

test("overlaps and summaries are read as core lays them out", () => {
  const shared = { intersection: rect, area: 20, depth: normal, push };
  assert.deepEqual(
    reread("Overlap", {
      ...shared,
      percent_a: 21,
      percent_b: 22,
      percent_smaller: 23,
      percent_union: 24,
    }),
    { ...shared, percentA: 21, percentB: 22, percentSmaller: 23, percentUnion: 24 },
  );
  assert.deepEqual(
    reread("Summary", { tick: 2n ** 40n, score: -7n, status: 2, tick_rate: 60, view: rect }),
    { tick: 2 ** 40, score: -7, status: 2, tickRate: 60, view: rect },
  );
});
