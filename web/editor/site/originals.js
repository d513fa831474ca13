// The user's own files, where the browser gives handles to them.

import { hideCard, nameOf, showCard } from "./dom.js";

/** @import { Entry, Original } from "./database.js" */

/** Why a file was not written: the user would rather have a download. */
export const DOWNLOAD_INSTEAD = Symbol();
/** Why a file was not written, and will not be at a second try. */
export const CHANGED = new Error("another program has changed it");

/**
 * @param {FileSystemFileHandle} one
 * @param {FileSystemFileHandle} other
 */
export const isSameFile = (one, other) => one.isSameEntry(other).catch(() => false);

/**
 * The entries whose files have the handle's name: those that are that file, and the others.
 * @param {Iterable<Entry>} entries
 * @param {FileSystemFileHandle} handle
 */
export async function sortNamesakes(entries, handle) {
  /** @type {{ same: Entry[], others: Entry[] }} */
  const sorted = { same: [], others: [] };
  for (const entry of [...entries]) {
    if (entry.original?.handle.name !== handle.name) continue;
    sorted[(await isSameFile(handle, entry.original.handle)) ? "same" : "others"].push(entry);
  }
  return sorted;
}

/**
 * Has the browser ask whether the file may be written, unless it knows.
 * @param {string} path
 * @param {FileSystemFileHandle} handle
 */
async function requireLeave(path, handle) {
  const access = /** @type {const} */ ({ mode: "readwrite" });
  if (((await handle.queryPermission?.(access)) ?? "granted") === "granted") return;
  const answer = await new Promise((resolve, reject) => {
    const text = `${nameOf(path)} is not written until you allow the browser to.`;
    showCard(path, text, { label: "Download instead", act: () => resolve("download") });
    handle.requestPermission?.(access).then(resolve, reject);
  }).finally(() => hideCard(path));
  if (answer === "download") throw DOWNLOAD_INSTEAD;
  if (answer !== "granted") throw new Error("it was not allowed");
}

/**
 * Gives the original as it is afterwards.
 * @param {Entry} entry
 * @param {Original} original
 * @returns {Promise<Original>}
 */
export async function overwrite({ path, bytes = new Uint8Array() }, { handle, seen }) {
  await requireLeave(path, handle);
  if (seen !== undefined && (await handle.getFile()).lastModified !== seen) throw CHANGED;
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
  return { handle, seen: (await handle.getFile()).lastModified };
}
