// Starts the editor, and passes it the events of the window.

import { canvas, curtain, dropCurtain, element } from "./dom.js";
import init from "./editor.js";
import { fromDrop, fromInput } from "./gathering.js";
import { shareKeys } from "./keys.js";
import { fetchModule, hasWebGl } from "./loading.js";
import { Page } from "./page.js";
import { distrustEmulatedPixels } from "./pixels.js";
import { recall, remember } from "./tabs.js";
import { Vault } from "./vault.js";

const NO_WEBGL =
  "The editor needs WebGL, which this browser lacks or has turned off. Turn on hardware " +
  "acceleration in its settings, or use another browser.";
/** In ms, between looks at the user's files. */
const WATCH_PERIOD = 1000;

/** @param {Page} page */
function takeDrops(page) {
  const veil = element("drop", HTMLElement);
  /**
   * eframe's own listeners would lose the folders and the handles.
   * @param {"dragover" | "dragleave" | "drop"} name
   * @param {(transfer: DataTransfer) => void} [act]
   */
  const intercept = (name, act) => {
    const hear = (/** @type {DragEvent} */ event) => {
      event.preventDefault();
      event.stopPropagation();
      veil.hidden = name !== "dragover";
      if (event.dataTransfer) act?.(event.dataTransfer);
    };
    addEventListener(name, hear, { capture: true });
  };
  intercept("dragover");
  intercept("dragleave");
  intercept("drop", (transfer) => {
    canvas.focus();
    if (transfer.types.includes("Files")) page.receive(fromDrop(transfer));
    else page.editor.paste(transfer.getData("text/plain"));
  });
  const paste = (/** @type {ClipboardEvent} */ event) => {
    if (!event.clipboardData?.files.length) return;
    event.stopPropagation();
    page.receive(fromInput(event.clipboardData.files));
  };
  addEventListener("paste", paste, { capture: true });
}

/** @param {Page} page */
function guardWork(page) {
  const leave = (/** @type {boolean} */ isForGood) => {
    remember({ playhead: page.editor.leaveWorkBehind(isForGood) });
    page.vault.secure();
  };
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => document.hidden && leave(false));
  addEventListener("pagehide", () => leave(true));
  addEventListener("beforeunload", (event) => {
    leave(false);
    if (page.hasUnsavedWork) event.preventDefault();
  });
  canvas.addEventListener("webglcontextlost", () => {
    leave(true);
    page.stop("The browser has taken WebGL away from this page, so nothing can be drawn.");
  });
  // Running out of memory or of stack is no panic. Firefox has a name of its own for the second.
  addEventListener("error", ({ error }) => {
    const isOverflow = error instanceof RangeError || error?.name === "InternalError";
    if (isOverflow || error instanceof WebAssembly.RuntimeError) page.crash(error);
  });
}

/** @param {Page} page */
async function watchFiles(page) {
  if (!document.hidden) await page.courier.follow(page.status?.inUse ?? []);
  setTimeout(watchFiles, WATCH_PERIOD, page);
}

async function start() {
  const { opened = "", copy, playhead = 0 } = recall();
  const vault = new Vault(({ path, bytes, modified }) => editor.restore(path, bytes, modified));
  await Promise.all([
    init({ module_or_path: fetchModule() }),
    vault.open(),
    distrustEmulatedPixels(canvas),
  ]);
  const page = new Page(vault);
  const { editor } = page;
  // The editor recovers the newest copy, which must be this tab's own.
  const own = vault.entries.get(`${copy}.ron`);
  if (own) own.modified = Date.now();
  vault.share();
  try {
    await editor.start(canvas, location.origin + location.pathname);
  } catch (error) {
    return page.stop(NO_WEBGL, error);
  }
  curtain.hidden = true;
  canvas.focus();
  guardWork(page);
  editor.resume(opened, own !== undefined, playhead);
  page.followLink();
  addEventListener("hashchange", () => page.followLink());
  takeDrops(page);
  shareKeys(editor);
  watchFiles(page);
  page.courier.showDebts();
  Object.assign(window, { chollaProbe: () => JSON.parse(editor.probe() ?? "null") });
}

if (hasWebGl()) {
  const reload = { label: "Reload", act: () => location.reload() };
  start().catch((error) => dropCurtain("The editor could not be loaded.", error, [reload]));
} else {
  dropCurtain(NO_WEBGL);
}
