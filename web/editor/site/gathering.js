// The files in what a user has picked or dropped, folders included.

/**
 * @typedef {object} Gathered
 * @property {string} name With the folders that it is in, from the one that was handed over.
 * @property {File} file
 * @property {FileSystemFileHandle} [handle]
 */

/** In a folder, the files that Cholla can do anything with. */
const USEFUL =
  /\.(ron|json|tmx|tmj|tsx|tsj|tx|tj|xml|ldtkl?|tiled-project|png|jpe?g|jsonl|ndjson)$/i;
const SKIPPED = /^(\..*|node_modules|target)$/;
const MOST_FILES = 5000;

/** @param {Gathered[]} found */
function requireFew(found) {
  if (found.length > MOST_FILES) throw new Error(`the folder has over ${MOST_FILES} files to read`);
}

/**
 * @param {FileSystemHandle} handle
 * @param {Gathered[]} found
 */
async function walkHandle(handle, found, folder = "") {
  const name = folder + handle.name;
  if (handle.kind === "file") {
    const own = /** @type {FileSystemFileHandle} */ (handle);
    if (!folder || USEFUL.test(name)) found.push({ name, file: await own.getFile(), handle: own });
    return requireFew(found);
  }
  for await (const inner of /** @type {FileSystemDirectoryHandle} */ (handle).values()) {
    if (!SKIPPED.test(inner.name)) await walkHandle(inner, found, `${name}/`);
  }
}

/**
 * The same, for browsers that give no handles.
 * @param {FileSystemEntry} entry
 * @param {Gathered[]} found
 */
async function walkEntry(entry, found, folder = "") {
  const name = folder + entry.name;
  if (entry.isFile) {
    if (!USEFUL.test(name)) return;
    const own = /** @type {FileSystemFileEntry} */ (entry);
    found.push({ name, file: await new Promise((resolve, reject) => own.file(resolve, reject)) });
    return requireFew(found);
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length > 0; some = await next()) {
    for (const inner of some) {
      if (!SKIPPED.test(inner.name)) await walkEntry(inner, found, `${name}/`);
    }
  }
}

/** @param {FileSystemHandle[]} handles */
export async function fromHandles(handles) {
  /** @type {Gathered[]} */
  const found = [];
  for (const handle of handles) await walkHandle(handle, found);
  return found;
}

/**
 * @param {Iterable<File>} files
 * @returns {Gathered[]}
 */
export function fromInput(files) {
  const isUseful = (/** @type {string} */ path) =>
    USEFUL.test(path) && !path.split("/").some((it, depth) => depth > 0 && SKIPPED.test(it));
  const found = [...files]
    .filter((file) => !file.webkitRelativePath || isUseful(file.webkitRelativePath))
    .map((file) => ({ name: file.webkitRelativePath || file.name, file }));
  requireFew(found);
  return found;
}

/** @param {DataTransfer} transfer */
export async function fromDrop(transfer) {
  // The items can be read only until the event is over.
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const dropped = items.map((item) => ({
    file: item.getAsFile(),
    entry: item.webkitGetAsEntry(),
    promised: isSecureContext ? item.getAsFileSystemHandle?.().catch(() => null) : null,
  }));
  /** @type {Gathered[]} */
  const found = [];
  for (const { file, entry, promised } of dropped) {
    const handle = await promised;
    if (handle) await walkHandle(handle, found);
    else if (entry?.isDirectory) await walkEntry(entry, found);
    else if (file) found.push({ name: file.name, file });
  }
  return found;
}
