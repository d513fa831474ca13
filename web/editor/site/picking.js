// The browser's file dialogs: those that give handles where it has them, and else the plain ones.

import { askForName, hideCard, showCard } from "./dom.js";
import { fromHandles, fromInput } from "./gathering.js";

/** @import { Gathered } from "./gathering.js" */

/**
 * @typedef {object} PickRequest
 * @property {string} title
 * @property {"file" | "files" | "folder" | "save"} mode
 * @property {string[]} extensions
 * @property {string} [name]
 * @property {boolean} [wantsName]
 * @property {boolean} [needsRuntime]
 */

/**
 * A browser that will show no dialog answers "cancelled" within this many ms, and keeps the focus.
 */
const QUICK_CANCEL = 2000;

let lastBlur = 0;
addEventListener("blur", () => {
  lastBlur = performance.now();
});

/**
 * @template T
 * @param {() => Promise<T> | undefined} show
 * @returns {Promise<T | "absent" | "refused" | "cancelled">}
 */
async function attempt(show) {
  const started = performance.now();
  try {
    return (await show()) ?? "absent";
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "AbortError")) return "absent";
    const wasShown = lastBlur > started || performance.now() - started > QUICK_CANCEL;
    return wasShown ? "cancelled" : "refused";
  }
}

/** @param {PickRequest} request */
function typesFor({ extensions }) {
  const accept = { "application/x-cholla": extensions.map((it) => `.${it}`) };
  return extensions.length > 0 ? [{ description: extensions.join(", "), accept }] : [];
}

/**
 * It stays unsettled if the user cancels, which not every browser tells.
 * @param {PickRequest} request
 * @returns {Promise<File[]>}
 */
function showInput({ title, mode, extensions }) {
  document.querySelector("input[type=file]")?.remove();
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    hidden: true,
    multiple: mode === "files",
    webkitdirectory: mode === "folder",
    // Phones and tablets grey out the files of a type that they do not know, such as RON.
    accept: matchMedia("(pointer: coarse)").matches ? "" : extensions.map((it) => `.${it}`).join(),
  });
  document.body.append(input);
  const act = () => {
    hideCard("pick");
    input.click();
  };
  // A dialog opens only just after a click or a key, and a slow frame may have used that time up.
  if (navigator.userActivation?.isActive) act();
  else showCard("pick", title, { label: "Choose…", act });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
  });
}

/**
 * Gives nothing if the user cancels.
 * @param {PickRequest} request
 * @returns {Promise<Gathered[] | undefined>}
 */
export async function pickToRead(request) {
  const options = { multiple: request.mode === "files", types: typesFor(request) };
  /** @type {() => Promise<FileSystemHandle[]> | undefined} */
  const show = () =>
    request.mode === "folder"
      ? window.showDirectoryPicker?.().then((handle) => [handle])
      : window.showOpenFilePicker?.(options);
  const picked = await attempt(show);
  if (picked === "cancelled") return undefined;
  return typeof picked === "string" ? fromInput(await showInput(request)) : fromHandles(picked);
}

/**
 * Gives no name if the user cancels, and no handle if the file is to be downloaded.
 * @param {PickRequest} request
 * @returns {Promise<{ name?: string, handle?: FileSystemFileHandle }>}
 */
export async function pickToWrite(request) {
  const { title, name = "", wantsName } = request;
  const options = { suggestedName: name, types: typesFor(request) };
  const picked = await attempt(() => window.showSaveFilePicker?.(options));
  if (typeof picked !== "string") return { name: picked.name, handle: picked };
  if (picked === "cancelled") return {};
  return { name: wantsName || picked === "refused" ? await askForName(title, name) : name };
}
