import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, extname, join, resolve } from "node:path";
import { ChollaError, init, Level } from "../src/index.js";

await init();

export const PACKAGE = resolve(import.meta.dirname, "..");
export const inCheckout = (path) => resolve(PACKAGE, "../..", path);
export const read = (path) => readFileSync(inCheckout(path), "utf8");
export const shipped = (name) => Level.load(inCheckout(`levels/${name}.ron`));
export const rect = (x, y, w, h) => ({ x, y, w, h });

/** The text of a level with a hero on a floor. */
export const yardText = (objects = "", fields = "") =>
  `(version: 2, bounds: (0, 0, 400, 200), ${fields} objects: [
    Player(id: "hero", rect: (0, 10, 10, 10)),
    Solid(id: "floor", rect: (0, 0, 400, 10)),
    ${objects}])`;
export const yard = (objects, fields) => Level.fromRon(yardText(objects, fields));

/** Holds buttons, and gives all the events. */
export function hold(run, buttons, ticks) {
  return Array.from({ length: ticks }, () => run.step(buttons) ?? run.events()).flat();
}

export function played(level, name) {
  const run = level.startReplay(name);
  while (run.stepReplay());
  return run;
}

export function caught(call) {
  try {
    call();
  } catch (error) {
    return error;
  }
  assert.fail(`${call} did not throw`);
}

export function refuses(call, code, message = /./) {
  const error = caught(call);
  assert.ok(error instanceof ChollaError, `${call} threw ${error}`);
  assert.equal(error.code, code, error.message);
  assert.match(error.message, message);
}

/** A new folder with those files, which goes when the process ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "cholla-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** In place of a redirection, this drops the connection. */
export const HANG_UP = Symbol();

/** Serves a folder under a sub-path until the test ends, without wasm's own type. */
export async function serve(test, folder, redirects = {}) {
  const server = createServer(async (request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname);
    const name = path.slice("/sub/".length) || "index.html";
    if (redirects[name] === HANG_UP) return response.destroy();
    if (redirects[name]) return response.writeHead(302, { location: redirects[name] }).end();
    const body = path.startsWith("/sub/") && (await readFile(join(folder, name)).catch(() => {}));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/sub/`;
}
