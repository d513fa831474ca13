// The tarball, installed into an empty project and used as the guide says.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browse } from "./browser.js";
import { folderWith, inCheckout, PACKAGE, read, serve } from "./support.js";

const guide = read("engines/js/README.md");
const firstBlock = (language) => guide.split(`\`\`\`${language}\n`)[1].split("```")[0];
const project = folderWith({
  "package.json": `{ "type": "module" }`,
  "game.js": firstBlock("js"),
  "index.html": firstBlock("html"),
  "consumer.ts": read("engines/js/tests/consumer.ts"),
});
const run = (command, ...words) => execFileSync(command, words, { cwd: project, encoding: "utf8" });

const install = firstBlock("sh").replace("path/to/cholla/engines/js", '"$0"');
run("bash", "-c", `export npm_config_audit=false npm_config_loglevel=error; ${install}`, PACKAGE);
cpSync(inCheckout("levels"), join(project, "levels"), { recursive: true });
const printed = run(process.execPath, "game.js");

test("it is no larger than 540 kB gzipped", () => {
  const { size } = statSync(join(project, install.match(/\S+\.tgz/)[0]));
  assert.ok(size < 540_000, `it has ${size} bytes`);
});

test("it has the licences of the crates in its wasm", () => {
  const notices = readFileSync(join(project, "node_modules/cholla/dist/THIRD-PARTY.txt"), "utf8");
  for (const name of ["ron", "serde"]) assert.ok(notices.includes(`==== ${name} v`), name);
  assert.match(notices, /Permission is hereby granted/);
});

test("it depends on nothing", () => {
  const { packages } = JSON.parse(readFileSync(join(project, "package-lock.json")));
  assert.deepEqual(Object.keys(packages), ["", "node_modules/cholla"]);
});

test("a strict TypeScript game compiles, for a browser and for Node", () => {
  const tsc = join(PACKAGE, "node_modules/.bin/tsc");
  const strict = ["--noEmit", "--strict", "--exactOptionalPropertyTypes", "--target", "es2022"];
  const node = [
    "--lib",
    "es2022",
    "--types",
    "node",
    "--typeRoots",
    join(PACKAGE, "node_modules/@types"),
  ];
  assert.equal(run(tsc, ...strict, "--module", "preserve", "consumer.ts"), "");
  assert.equal(run(tsc, ...strict, "--module", "nodenext", ...node, "consumer.ts"), "");
});

test("the guide's game gives the same in Node, in a plain page and through Vite", async (t) => {
  assert.match(printed, /^\d+ things to draw, hash [\da-f]+\n$/);
  const { page, errors } = await browse(t);
  const shown = async (folder) => {
    const logged = page.waitForEvent("console", (message) => message.type() === "log");
    await page.goto(await serve(t, folder));
    return `${(await logged).text()}\n`;
  };
  assert.equal(await shown(project), printed);

  writeFileSync(join(project, "index.html"), `<script type="module" src="game.js"></script>`);
  cpSync(join(project, "levels"), join(project, "public/levels"), { recursive: true });
  run(join(PACKAGE, "example/node_modules/.bin/vite"), "build", "--base", "./");
  assert.equal(await shown(join(project, "dist")), printed);
  assert.deepEqual(errors, []);
});
