// A user of the editor in Chromium. All that they do is done with the mouse and the keys.

import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after, before } from "node:test";
import { CHECKOUT, launch, serve } from "./harness.js";

/** In ms. Software WebGL on a busy machine is slow. */
const PATIENCE = 90_000;

export const LEVEL = `Level(
    version: 2,
    bounds: (0, 0, 640, 360),
    objects: [
        Player(id: "player", rect: (32, 32, 24, 32)),
        Solid(id: "floor", rect: (0, 0, 640, 32)), // the ground
        Goal(id: "goal", rect: (560, 32, 32, 32)),
    ],
)
`;

export const shipped = (name) => join(CHECKOUT, "levels", name);

/** Makes the browser one that has only `<input type=file>` and downloads, as Firefox is. */
export function withoutHandles() {
  for (const name of ["showOpenFilePicker", "showSaveFilePicker", "showDirectoryPicker"]) {
    window[name] = undefined;
  }
  DataTransferItem.prototype.getAsFileSystemHandle = undefined;
}

/** A browser, a server and a scratch folder for the tests of one file. */
export function stage() {
  const all = {
    /** Writes a scratch file, and gives its path. */
    file(name, contents) {
      const path = join(all.scratch, name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, contents);
      return path;
    },

    /** A browser profile of its own, for the length of a test. */
    async profile(test, { prepare = [withoutHandles], ...options } = {}) {
      const viewport = { width: 1280, height: 720 };
      const context = await all.browser.newContext({ viewport, ...options });
      context.setDefaultTimeout(PATIENCE);
      for (const script of prepare) await context.addInitScript(script);
      test.after(() => context.close());
      return context;
    },

    async user(test, options) {
      return all.tab(await all.profile(test, options));
    },

    async tab(context, address = all.server.address) {
      const user = new User(await context.newPage(), all);
      await user.page.goto(address);
      await user.arrives();
      return user;
    },
  };
  before(async () => {
    all.scratch = mkdtempSync(join(tmpdir(), "cholla-"));
    [all.browser, all.server] = await Promise.all([launch(), serve()]);
  });
  after(async () => {
    await all.browser.close();
    all.server.close();
    rmSync(all.scratch, { recursive: true });
  });
  return all;
}

class User {
  /** How often the browser has asked whether to leave. The user always does. */
  questions = 0;
  downloads = [];

  constructor(page, stage) {
    Object.assign(this, { page, stage });
    page.on("dialog", (dialog) => {
      this.questions += 1;
      dialog.accept();
    });
    // Playwright starts to catch file dialogs only some time after the first listener is added.
    page.on("filechooser", () => {});
    page.on("download", (download) => this.downloads.push(download));
  }

  state() {
    return this.page.evaluate(() => window.chollaProbe?.());
  }

  /** Gives the first truthy answer. */
  async waitsFor(look, explain = () => look) {
    for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
      const found = await look();
      if (found) return found;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
    throw new Error(`waited in vain for ${await explain()}`);
  }

  /** Waits until the editor is in such a state, and gives that state. */
  until(holds) {
    const look = async () => {
      const state = await this.state();
      return state && holds(state) && state;
    };
    const brief = (key, value) => (key === "area" || key === "role" ? undefined : value);
    return this.waitsFor(
      look,
      async () => `${holds} in ${JSON.stringify(await this.state(), brief)}`,
    );
  }

  arrives() {
    return this.sees("File");
  }

  /** Waits for a widget whose text is that string or matches that pattern, and gives its middle. */
  async sees(text, role) {
    const fits = (it) =>
      (text instanceof RegExp ? text.test(it.text) : it.text === text) &&
      (!role || it.role === role);
    const holds = Object.assign((it) => it.widgets.some(fits), { toString: () => `${text}` });
    const [left, top, right, bottom] = (await this.until(holds)).widgets.findLast(fits).area;
    return { x: (left + right) / 2, y: (top + bottom) / 2, left, right };
  }

  /** Waits for the page to have that text beside the canvas. */
  reads(text) {
    return this.page.getByText(text).waitFor();
  }

  /** Clicks a button of the page's own. */
  answers(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Lets the editor draw what has been done so far. */
  async pauses() {
    await this.page.evaluate(async () => {
      for (let frame = 0; frame < 3; frame += 1) await new Promise(requestAnimationFrame);
    });
  }

  async presses(...chords) {
    for (const chord of chords) {
      await this.page.keyboard.press(chord);
      await this.pauses();
    }
  }

  async clicks(text, role) {
    // A dialog finds its place in its second frame.
    await this.sees(text, role);
    await this.pauses();
    const { x, y } = await this.sees(text, role);
    await this.page.mouse.click(x, y);
    await this.pauses();
  }

  /** Runs a command from the palette. */
  async runs(words) {
    await this.presses("Alt+p");
    await this.sees("Commands");
    await this.pauses();
    await this.page.keyboard.insertText(words);
    await this.pauses();
    await this.presses("Enter");
  }

  async drags(from, to) {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    for (const share of [0.5, 1]) {
      await this.page.mouse.move(
        from.x + (to.x - from.x) * share,
        from.y + (to.y - from.y) * share,
      );
      await this.pauses();
    }
    await this.page.mouse.up();
  }

  /** Draws a solid between two points of the level. */
  async draws(...corners) {
    await this.presses("r");
    const { origin, scale, objects } = await this.state();
    const onScreen = ([x, y]) => ({ x: origin[0] + x * scale, y: origin[1] - y * scale });
    await this.drags(...corners.map(onScreen));
    return this.until((it) => it.objects === objects + 1);
  }

  /** Drags files or folders from the disk onto the page. */
  async drops(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const drag = { x: 600, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, ...drag });
    }
  }

  async picks(act, ...files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), act()]);
    await chooser.setFiles(files);
  }

  async opens(...files) {
    await this.picks(() => this.presses("Control+o"), ...files);
    return this.until((it) => it.name === basename(files[0]));
  }

  /** Waits for the download of that name, and gives its path and its text. */
  async receives(name) {
    const place = () => this.downloads.findIndex((it) => it.suggestedFilename() === name);
    await this.waitsFor(
      () => place() >= 0,
      () => `${name} among ${this.downloads.map((it) => it.suggestedFilename())}`,
    );
    const path = join(this.stage.scratch, "downloads", name);
    await this.downloads.splice(place(), 1)[0].saveAs(path);
    return { path, text: readFileSync(path, "utf8") };
  }

  async reloads() {
    await this.page.reload();
    await this.arrives();
  }
}
