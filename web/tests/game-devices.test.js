// A game under fingers, an accelerometer and a gamepad.

import assert from "node:assert/strict";
import { test } from "node:test";
import { DESK, LANDSCAPE, open, PHONE } from "./games.js";

const TILT_JUMP = "levels/tilt-jump.ron";
/** In that level, for a tilt of 3 m/s². */
const SPEED = 900;
const IPHONE = { ...PHONE, userAgent: "Mozilla/5.0 (iPhone; CPU iPhone OS 17_0 like Mac OS X)" };

/** Android's readings by the screen's angle: held leaning back, then with the right edge dipped. */
const POSES = {
  0: { level: [0.5, 6], right: [-2.5, 6], left: [3.5, 6] },
  90: { level: [6, 0.5], right: [6, 3.5], left: [6, -2.5] },
  180: { level: [0.5, -6], right: [3.5, -6], left: [-2.5, -6] },
  270: { level: [-6, 0.5], right: [-6, -2.5], left: [-6, 3.5] },
};

/** The floor of tilt-jump is safe only until the view has risen, so each way gets its own try. */
async function steers(game, angle, sign = 1) {
  const holds = (pose) => game.holds(...[...POSES[angle][pose], 7].map((it) => it * sign));
  for (const [way, speed] of Object.entries({ right: SPEED, left: -SPEED })) {
    await holds("level");
    await game.until(({ senses }) => senses);
    await game.page.keyboard.press("r");
    await game.taps();
    assert.equal((await game.runsFor(3)).velocity[0], 0, `level at ${angle}°`);
    await holds(way);
    await game.movesAt(speed);
  }
}

/** Has the browser want permission, as Safari does, and give these answers to taps in turn. */
function asking(...answers) {
  return ({ page }) =>
    page.addInitScript((answers) => {
      DeviceMotionEvent.requestPermission = async () => {
        const isTap = globalThis.event?.type === "click" && navigator.userActivation.isActive;
        const answer = isTap && answers.shift();
        globalThis.answered = answer;
        if (!answer) throw new DOMException("It needs a gesture.", "NotAllowedError");
        return answer;
      };
    }, answers);
}

test("tilt steers in portrait, in both landscapes and upside down", async (t) => {
  const game = await open(t, TILT_JUMP, PHONE);
  for (const angle of [0, 90, 270, 180]) {
    await game.turns(angle);
    await steers(game, angle);
    await game.showsButtons("");
  }
  await game.page.keyboard.press("r");
  await game.runsFor(1);
  await game.turns(90);
  await game.reaches("Paused");
});

test("a tablet that is landscape by nature is steered by Chromium's own motion events", async (t) => {
  const sensors = ["accelerometer", "linear-acceleration", "gyroscope"];
  const holds = ({ devtools }, [x, y]) =>
    devtools.send("Emulation.setSensorOverrideReadings", {
      type: "accelerometer",
      reading: { xyz: { x, y, z: 7 } },
    });
  const game = await open(t, TILT_JUMP, { ...PHONE, viewport: LANDSCAPE }, async (game) => {
    await game.page.context().grantPermissions(["accelerometer", "gyroscope"]);
    for (const type of sensors) {
      await game.devtools.send("Emulation.setSensorOverrideEnabled", { type, enabled: true });
      const reading = { xyz: { x: 0, y: 0, z: 0 } };
      await game.devtools.send("Emulation.setSensorOverrideReadings", { type, reading });
    }
    await holds(game, POSES[0].level);
  });
  await game.turns(0, true);
  await game.until(({ senses }) => senses);
  await game.taps();
  await game.runsFor(2);
  await holds(game, POSES[0].right);
  await game.movesAt(SPEED);
});

test("an iPhone is asked after a sentence, and its signs and angles are its own", async (t) => {
  const game = await open(t, TILT_JUMP, IPHONE, asking("granted"));
  const question = game.page.getByRole("dialog");
  await question.getByText("tilting your device").waitFor();
  assert.equal(await game.page.evaluate(() => globalThis.answered), undefined);
  await question.getByRole("button", { name: "Use tilt" }).tap();
  await game.page.waitForFunction(() => globalThis.answered);
  await steers(game, 0, -1);
  await game.page.evaluate(() => Object.defineProperty(window, "orientation", { value: -90 }));
  await steers(game, 270, -1);
});

test("an iPad, which calls itself a Mac, is asked again if it saw no tap", async (t) => {
  const iPad = { ...PHONE, userAgent: "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)" };
  const game = await open(t, TILT_JUMP, iPad, asking(null, "granted"));
  await game.turns(0, true);
  await game.page.evaluate(() => Object.defineProperty(window, "orientation", { value: 90 }));
  for (const answer of [null, "granted"]) {
    await game.page.getByRole("dialog").getByRole("button", { name: "Use tilt" }).tap();
    await game.page.waitForFunction((answer) => globalThis.answered === answer, answer);
  }
  await steers(game, 90, -1);
});

test("without a sensor, a drag only tilts and a tap only swaps", async (t) => {
  const game = await open(t, "levels/push-duel.ron", PHONE, asking());
  await game.page.getByRole("button", { name: "Use buttons" }).tap();
  await game.taps();
  await game.runsFor(2);
  await game.touches("touchStart", { x: 150, y: 300 });
  await game.touches("touchMove", { x: 185, y: 300 });
  await game.runsFor(2);
  await game.touches("touchEnd");
  await game.runsFor(2);
  assert.match(await game.tries(), /"\d+- tilt\(2,0\) \d+- tilt\(0,0\) \d+-"/);
  await game.taps();
  // It is held for one frame, which may be several ticks.
  await game.runsFor(10);
  assert.match(await game.tries(), /tilt\(0,0\) \d+- \d+S \d+-"/);
});

test("the screen is kept lit for as long as a try goes on", async (t) => {
  const game = await open(t, "levels/first-steps.ron", PHONE, ({ page }) =>
    page.addInitScript(() => {
      navigator.wakeLock.request = async () => {
        globalThis.isLit = true;
        return { release: () => Object.assign(globalThis, { isLit: false }) };
      };
    }),
  );
  await game.taps();
  await game.page.waitForFunction(() => globalThis.isLit);
  await game.page.getByRole("button", { name: "Pause" }).tap();
  await game.page.waitForFunction(() => !globalThis.isLit);
});

test("when the sensor is refused, buttons and a drag steer", async (t) => {
  const game = await open(t, TILT_JUMP, IPHONE, asking("denied"));
  await game.page.getByRole("dialog").getByRole("button", { name: "Use tilt" }).tap();
  await game.page.getByText("has refused").waitFor();
  await game.showsButtons("LR");
  await game.touches("touchStart", await game.placeOf("L"));
  await game.movesAt(-1200);
  await game.touches("touchEnd");

  await game.page.keyboard.press("r");
  await game.touches("touchStart", { x: 150, y: 300 });
  await game.touches("touchMove", { x: 185, y: 300 });
  await game.movesAt(600);
});

test("a sensor that falls to nulls gives way to buttons", async (t) => {
  const game = await open(t, TILT_JUMP, PHONE);
  await game.holds(0, 6);
  await game.showsButtons("");
  await game.holds(null, null);
  await game.page.getByText("No motion sensor answers").waitFor();
  await game.showsButtons("LR");
});

test("one thumb slides between buttons while the other jumps, and a tap pauses", async (t) => {
  const game = await open(t, "levels/first-steps.ron", { ...PHONE, viewport: LANDSCAPE });
  await game.showsButtons("LRUDJ");
  await game.taps();
  await game.reaches("Playing");
  const [left, right, jump] = await Promise.all([..."LRJ"].map((it) => game.placeOf(it)));
  await game.touches("touchStart", left);
  await game.until(({ place }) => place[0] === 0);
  await game.touches("touchStart", left, jump);
  await game.runsFor(2);
  await game.touches("touchMove", right, jump);
  await game.until(({ place }) => place[0] > 0);
  await game.touches("touchEnd");
  assert.match(await game.tries(), /\dL \d+LJ \d+RJ/);

  await game.page.getByRole("button", { name: "Pause" }).tap();
  await game.reaches("Paused");
  await game.page.getByRole("button", { name: "Restart" }).tap();
  await game.until(({ screen, tries }) => screen === "Playing" && tries === 2);
  await game.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await game.reaches("Paused");
});

test("the picture has every pixel of a dense screen, and nothing scrolls", async (t) => {
  const { page } = await open(t, TILT_JUMP, { ...PHONE, deviceScaleFactor: 3 });
  await page.waitForFunction(() => {
    const { width, clientWidth } = document.querySelector("canvas");
    return width === 3 * clientWidth && clientWidth === 390;
  });
  assert.ok(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
});

test("a gamepad starts, steers by its stick, and pauses", async (t) => {
  const game = await open(t, TILT_JUMP, DESK);
  const holds = (x, ...down) =>
    game.page.evaluate(
      ([x, down]) => {
        const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: down.includes(at) }));
        navigator.getGamepads = () => [null, { mapping: "standard", axes: [x, 0, 0, 0], buttons }];
      },
      [x, down],
    );
  await holds(0, 0);
  assert.equal((await game.reaches("Playing")).device, "Gamepad");
  await holds(-0.575);
  await game.movesAt(-600);
  assert.match(await game.tries(), /tilt\(-2,0\)/);
  await holds(0, 8);
  await game.until(({ tries }) => tries === 2);
  await holds(0, 9);
  await game.reaches("Paused");
});
