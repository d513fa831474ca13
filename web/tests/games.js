// Exporting games, and playing them as a tester would.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { after, before } from "node:test";
import { pathToFileURL } from "node:url";
import { cholla, DIST, launch } from "./harness.js";

export const PORTRAIT = { width: 390, height: 844 };
export const LANDSCAPE = { width: 844, height: 390 };
export const PHONE = { viewport: PORTRAIT, hasTouch: true, isMobile: true };
/** Software draws a small picture sooner. */
export const DESK = { viewport: { width: 560, height: 420 } };
const PATIENCE_MS = 120_000;

export const folder = mkdtempSync(join(tmpdir(), "cholla-games-"));
let browser;
before(async () => {
  browser = await launch();
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

/** Gives the page's file. */
export function exported(level) {
  const page = join(folder, `${basename(level, ".ron")}.html`);
  cholla("convert", level, page, "--runtime", DIST);
  return page;
}

/** A tab that lasts as long as the test, and fails it by throwing or by calling a host. */
export async function newTab(test, device) {
  const context = await browser.newContext(device);
  context.setDefaultTimeout(PATIENCE_MS);
  const [page, faults] = [await context.newPage(), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const isOwn = request.isNavigationRequest() || /^(data|blob):/.test(request.url());
    if (!isOwn) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    test.assert.deepEqual(faults, []);
  });
  return page;
}

/** Opens a level's page from the disk. `prepare` gets the game before it is loaded. */
export async function open(test, level, device, prepare = async () => {}) {
  const game = new Game(await newTab(test, device));
  game.devtools = await game.page.context().newCDPSession(game.page);
  await prepare(game);
  await game.page.goto(pathToFileURL(exported(level)).href);
  await game.until(({ screen }) => screen === "Start");
  return game;
}

export class Game {
  /** `page` may be a frame. */
  constructor(page) {
    this.page = page;
  }

  /** Waits until a test of the game's state holds, and gives that state. It runs in the page. */
  async until(holds, argument) {
    const source = `(() => {
      const player = globalThis.cholla?.player;
      const state = player && { ...JSON.parse(player.status()), ...JSON.parse(player.progress()) };
      return state && (${holds})(state, ${JSON.stringify(argument)}) && state;
    })()`;
    return (await this.page.waitForFunction(source)).jsonValue();
  }

  reaches(wanted) {
    return this.until(({ screen }, wanted) => screen === wanted, wanted);
  }

  async runsFor(ticks) {
    const { tick } = await this.reaches("Playing");
    return this.until(({ tick }, later) => tick >= later, tick + ticks);
  }

  /** Waits until the player moves sideways at about that speed. */
  movesAt(speed) {
    return this.until(({ velocity }, speed) => Math.abs(velocity[0] - speed) <= 60, speed);
  }

  /** Repeats a press until it is heeded. A screen that has just come up ignores it. */
  async pressesUntil(press, holds) {
    let isDone = false;
    const done = this.until(holds).finally(() => {
      isDone = true;
    });
    while (!isDone) {
      await press();
      await this.page.evaluate(() => new Promise(requestAnimationFrame));
    }
    return done;
  }

  tries() {
    return this.page.evaluate(() => globalThis.cholla.player.tries());
  }

  /** Waits until the touch buttons are those with these letters. */
  showsButtons(letters) {
    return this.page.waitForFunction((letters) => {
      const shown = [...document.querySelectorAll("[data-holds]:not([hidden])")];
      return shown.map((key) => key.dataset.holds).join("") === letters;
    }, letters);
  }

  async placeOf(letter) {
    const { x, y, width } = await this.page.locator(`[data-holds=${letter}]`).boundingBox();
    return { x: x + width / 2, y: y + width / 2 };
  }

  /** `type` is touchStart, touchMove or touchEnd, and `points` are all the fingers. */
  touches(type, ...points) {
    const touchPoints = points.map((point, id) => ({ ...point, id }));
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** It takes no time by its timestamps, however busy the machine is. */
  async taps() {
    const [timestamp, finger] = [Date.now() / 1000, { x: 195, y: 120 }];
    for (const [type, touchPoints] of Object.entries({ touchStart: [finger], touchEnd: [] })) {
      await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
    }
  }

  /** Turns the screen anticlockwise from the device's natural pose. */
  async turns(angle, isLandscape = angle % 180 !== 0) {
    const type = `${isLandscape ? "landscape" : "portrait"}${angle < 180 ? "Primary" : "Secondary"}`;
    await this.devtools.send("Emulation.setDeviceMetricsOverride", {
      ...(isLandscape ? LANDSCAPE : PORTRAIT),
      deviceScaleFactor: 1,
      mobile: true,
      screenOrientation: { type, angle },
    });
    await this.page.waitForFunction((angle) => screen.orientation.angle === angle, angle);
  }

  /** From now on the accelerometer reads that. It returns once the game has been hearing it. */
  holds(x, y, z = 7) {
    return this.page.evaluate(
      async (reading) => {
        const init = { accelerationIncludingGravity: reading };
        const send = () => dispatchEvent(new DeviceMotionEvent("devicemotion", init));
        clearInterval(globalThis.sensor);
        globalThis.sensor = setInterval(send, 16);
        for (let sent = 0; sent < 20; sent++) {
          await new Promise((next) => setTimeout(next, 16));
          send();
        }
      },
      { x, y, z },
    );
  }
}
