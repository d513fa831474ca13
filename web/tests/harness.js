// Chromium, and a plain file server that holds the site under a sub-path.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { chromium } from "playwright-core";

export const CHECKOUT = resolve(import.meta.dirname, "../..");
export const DIST = join(CHECKOUT, "web/dist");

const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript" };
const SUB_PATH = "/some/sub-path/";

/** Runs the desktop's program, and gives what it printed. */
export function cholla(...words) {
  const built = join(process.env.CARGO_TARGET_DIR ?? join(CHECKOUT, "target"), "debug/cholla");
  return execFileSync(process.env.CHOLLA ?? built, words, { encoding: "utf8", cwd: CHECKOUT });
}

/** Serves a folder with no special headers, not even wasm's own type. */
export async function serve(folder = DIST) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(SUB_PATH.length) || "index.html";
    const body =
      pathname.startsWith(SUB_PATH) && (await readFile(join(folder, name)).catch(() => {}));
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}${SUB_PATH}`, close };
}

function executable() {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const places = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM ?? places.find((place) => existsSync(place));
}

/** WebGL is drawn in software, so no GPU is needed. */
export function launch(flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
  return chromium.launch({ executablePath: executable(), args: ["--disable-quic", ...flags] });
}
