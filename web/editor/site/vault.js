// The page's copy of the editor's files, which it stores, and shares with other tabs.

import * as database from "./database.js";
import { showCard } from "./dom.js";
import { isSameFile } from "./originals.js";
import { claim, copyOf } from "./tabs.js";

/** @import { Entry } from "./database.js" */

/** In bytes. Above this, the bundles that were used longest ago are forgotten at the start. */
const ROOM = 256 << 20;

/** @param {string} path */
const bundleOf = (path) => path.split("/")[1];

/** @param {unknown} error */
const meansFull = (error) => error instanceof DOMException && error.name === "QuotaExceededError";

export class Vault {
  /** @type {Map<string, Entry>} */
  entries = new Map();
  /** @type {Map<string, Entry>} Those that the database may not have yet. */
  #unstored = new Map();
  /** @type {WeakSet<Entry>} Those that have been sent to it. */
  #sent = new WeakSet();
  /** @type {IDBDatabase | undefined} */
  #database;
  /** @type {BroadcastChannel | undefined} */
  #channel;
  #isStoreDue = false;
  #hasWarned = false;

  /** @param {(entry: Entry) => void} restore Gives the editor a file that it has not written. */
  constructor(restore) {
    this.restore = restore;
  }

  /** Reads what is stored, but for the recovery copies of tabs that are still open. */
  async open() {
    try {
      this.#channel = new BroadcastChannel("cholla");
      this.#database = await database.openDatabase();
      for (const entry of await database.readEntries(this.#database)) this.#hold(entry);
      // The preferences are kept there.
      localStorage.getItem("cholla");
    } catch (error) {
      this.#warn(error);
    }
    for (const note of database.readNotes()) {
      const stored = this.entries.get(note.path);
      if (stored && stored.modified > note.modified) database.removeNotes([note]);
      else this.put({ ...stored, ...note });
    }
    this.#makeRoom();
    const dropUnlessOurs = async (/** @type {string} */ path) => {
      const copy = copyOf(path);
      if (copy && !(await claim(copy))) this.entries.delete(path);
    };
    await Promise.all([...this.entries.keys()].map(dropUnlessOurs));
  }

  /** Gives the editor all files, and from then on those that other tabs write. */
  share() {
    for (const entry of this.entries.values()) this.restore(entry);
    let heard = Promise.resolve();
    this.#channel?.addEventListener("message", ({ data }) => {
      heard = heard.then(() => this.#hear(data)).catch(reportError);
    });
  }

  /** @param {Entry} entry From another tab, where its path may have come to mean another file. */
  async #hear(entry) {
    const ours = this.entries.get(entry.path)?.original;
    if (ours && entry.original && !(await isSameFile(ours.handle, entry.original.handle))) return;
    const known = this.entries.get(entry.path)?.modified ?? 0;
    if (entry.modified >= known) this.#hold(entry);
    if (entry.modified > known) this.restore(entry);
  }

  /** @param {Entry} entry */
  put(entry) {
    this.#hold(entry);
    this.#unstored.set(entry.path, entry);
    if (!this.#isStoreDue) queueMicrotask(() => this.#store());
    this.#isStoreDue = true;
  }

  /** For a page that may be gone before the database has answered. */
  secure() {
    const bySize = (/** @type {Entry} */ entry) => entry.bytes?.length ?? 0;
    const unstored = [...this.#unstored.values()];
    unstored.sort((a, b) => +!copyOf(a.path) - +!copyOf(b.path) || bySize(a) - bySize(b));
    return database.leaveNotes(unstored);
  }

  /** @param {Entry} entry */
  #hold(entry) {
    if (entry.bytes) this.entries.set(entry.path, entry);
    else this.entries.delete(entry.path);
  }

  #store() {
    this.#isStoreDue = false;
    const due = [...this.#unstored.values()].filter((entry) => !this.#sent.has(entry));
    for (const entry of due) this.#sent.add(entry);
    // Unsaved work goes by itself, so that a large file cannot keep it out of a full store.
    const copies = due.filter((entry) => copyOf(entry.path));
    const others = due.filter((entry) => !copyOf(entry.path));
    for (const entries of [copies, others]) if (entries.length > 0) this.#write(entries);
    for (const entry of others) this.#tellOtherTabs(entry);
  }

  /** @param {Entry[]} entries */
  async #write(entries) {
    if (!this.#database) return;
    const current = () => entries.filter((entry) => this.#unstored.get(entry.path) === entry);
    try {
      await database.writeEntries(this.#database, entries).catch(async (error) => {
        if (meansFull(error)) throw error;
        // A browser may close the connection of a page that has been in the background.
        this.#database = await database.openDatabase();
        await database.writeEntries(this.#database, current());
      });
      const stored = current();
      for (const { path } of stored) this.#unstored.delete(path);
      database.removeNotes(stored);
    } catch (error) {
      // They go again with the next, unless they would keep that out too.
      if (!meansFull(error)) for (const entry of entries) this.#sent.delete(entry);
      this.#warn(error);
    }
  }

  /** @param {Entry} entry */
  #tellOtherTabs(entry) {
    try {
      this.#channel?.postMessage(entry);
    } catch {
      this.#channel?.postMessage({ ...entry, original: undefined });
    }
  }

  /** Bundles that unsaved work may need, and Cholla's own files, always stay. */
  #makeRoom() {
    const all = [...this.entries.values()];
    const notes = all.filter(({ path }) => path.endsWith(".origin"));
    const origins = notes.map(({ bytes }) => new TextDecoder().decode(bytes).split("\n")[1] ?? "");
    const owed = all.filter((entry) => entry.isOwed).map((entry) => entry.path);
    const needed = new Set(["/cholla", ...origins, ...owed].map(bundleOf));
    const newestFirst = all.sort((a, b) => b.modified - a.modified);
    let size = 0;
    for (const bundle of new Set(newestFirst.map(({ path }) => bundleOf(path)))) {
      const files = all.filter(({ path }) => bundleOf(path) === bundle);
      const isFull = size > ROOM;
      size += files.reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0);
      if (!isFull || needed.has(bundle)) continue;
      for (const { path } of files) this.put({ path, modified: Date.now() });
    }
  }

  /** @param {unknown} error */
  #warn(error) {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const fault = meansFull(error)
      ? "This browser's storage is full"
      : "This browser refuses storage";
    showCard("storage", `${fault}, so a reload may lose unsaved work. Saving to a file works.`);
  }
}
