// Getting what the editor has written onto the user's disk, and following that disk's changes.

import { describe, download, hideCard, listed, nameOf, showCard } from "./dom.js";
import { bundleOf } from "./vault.js";

/** @import { Entry, Original } from "./database.js" */
/** @import { WebEditor } from "./editor.js" */
/** @import { Vault } from "./vault.js" */

const DOWNLOAD_INSTEAD = Symbol();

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

export class Courier {
  /** @type {Map<string, Original | undefined>} For files that the editor is about to write. */
  #expected = new Map();
  /** Deliveries, and looks at the disk, go one after the other. */
  #queue = Promise.resolve();
  #underWay = 0;
  /** @type {Set<string>} The paths that this page has left owed. */
  #debts = new Set();
  #owedNames = "";

  /**
   * @param {WebEditor} editor
   * @param {Vault} vault
   */
  constructor(editor, vault) {
    this.editor = editor;
    this.vault = vault;
  }

  /** Whether something that was written here has not reached the user yet. */
  get isBehind() {
    return this.#underWay > 0 || this.#owed().some(({ path }) => this.#debts.has(path));
  }

  /**
   * Says which of the user's files, if any, a path is to stand for.
   * @param {string} path
   * @param {Original | undefined} original
   */
  expect(path, original) {
    this.#expected.set(path, original);
  }

  /**
   * Takes a file that the editor has written.
   * @param {Entry} written
   * @param {string} errand
   */
  take(written, errand) {
    const { path } = written;
    const before = this.vault.entries.get(path);
    const original = this.#expected.has(path) ? this.#expected.get(path) : before?.original;
    this.#expected.delete(path);
    const isOwed = errand !== "nothing";
    this.vault.put({ ...written, original, isOwed });
    if (!isOwed) return before?.isOwed ? this.showDebts() : undefined;
    this.#debts.add(path);
    this.#underWay += 1;
    this.#enqueue(async () => {
      await this.#deliver(path, errand);
      // An export is made again and again, and never opened.
      if (errand === "export" && !before) this.#forget(path);
    }).then(() => {
      this.#underWay -= 1;
      this.showDebts();
    });
  }

  /**
   * Takes in the changes that other programs have made to those files.
   * @param {string[]} paths
   */
  follow(paths) {
    return this.#enqueue(async () => {
      for (const path of paths) {
        const entry = this.vault.entries.get(path);
        // Without leave to read it, or with the file gone, the copy here is all there is.
        if (entry && !entry.isOwed) await this.#takeTheirs(entry).catch(() => {});
      }
    });
  }

  showDebts() {
    const owed = this.#owed();
    const names = listed(owed.map(({ path }) => nameOf(path)));
    if (this.#underWay > 0 || names === this.#owedNames) return;
    this.#owedNames = names;
    if (owed.length === 0) return hideCard("owed");
    const act = () => {
      for (const entry of this.#owed()) this.#download(entry);
      this.showDebts();
    };
    showCard("owed", `Changes to ${names} are only in this browser.`, { label: "Download", act });
  }

  #owed() {
    return [...this.vault.entries.values()].filter((entry) => entry.isOwed);
  }

  /** @param {() => Promise<void>} task */
  #enqueue(task) {
    this.#queue = this.#queue.then(task).catch(reportError);
    return this.#queue;
  }

  /**
   * @param {string} path
   * @param {string} errand
   */
  async #deliver(path, errand) {
    const entry = this.vault.entries.get(path);
    if (!entry?.isOwed) return;
    if (entry.original) {
      try {
        await this.#writeInPlace(entry, entry.original);
      } catch (error) {
        this.#amend(path, { original: undefined });
        if (error !== DOWNLOAD_INSTEAD) return this.#giveUp(path, errand, error);
        this.#download(this.vault.entries.get(path) ?? entry);
      }
    } else if (errand !== "share") {
      this.#download(entry);
    }
    if (errand !== "save") return;
    for (const other of this.#owed()) {
      if (bundleOf(other.path) === bundleOf(path) && !other.original) this.#download(other);
    }
  }

  /** @param {Entry} entry */
  #download({ path, bytes }) {
    if (bytes) download(nameOf(path), bytes);
    this.#amend(path, { isOwed: false });
    this.editor.delivered(path, `${nameOf(path)} as a download`);
  }

  /**
   * @param {Entry} entry
   * @param {Original} original
   */
  async #writeInPlace({ path, bytes = new Uint8Array() }, { handle, seen }) {
    await requireLeave(path, handle);
    if (seen !== undefined && (await handle.getFile()).lastModified !== seen) {
      throw new Error("another program has changed it");
    }
    const stream = await handle.createWritable();
    await stream.write(bytes);
    await stream.close();
    const original = { handle, seen: (await handle.getFile()).lastModified };
    const isOwed = this.vault.entries.get(path)?.bytes !== bytes;
    this.#amend(path, { original, isOwed });
    hideCard(path);
    this.editor.delivered(path, nameOf(path));
  }

  /**
   * What could not be written is downloaded, but the open level only when the user asks again.
   * @param {string} path
   * @param {string} errand
   * @param {unknown} error
   */
  #giveUp(path, errand, error) {
    const failure = `${nameOf(path)} was not written: ${describe(error).replace(/\.$/, "")}.`;
    const entry = this.vault.entries.get(path);
    if (errand === "share") {
      showCard(path, failure);
    } else if (this.editor.takeBackSave(path)) {
      this.#amend(path, { isOwed: false });
      showCard("unsaved", `${failure} Save now downloads it, and Save as asks for a file.`);
    } else if (entry) {
      this.#download(entry);
      showCard(path, `${failure} It was downloaded instead.`);
    }
  }

  /** @param {Entry} entry */
  async #takeTheirs(entry) {
    if (!entry.original) return;
    const file = await entry.original.handle.getFile();
    if (file.lastModified === entry.original.seen) return;
    const bytes = new Uint8Array(await file.arrayBuffer());
    // The editor may have written it meanwhile.
    if (this.vault.entries.get(entry.path) !== entry) return;
    const original = { ...entry.original, seen: file.lastModified };
    const theirs = { path: entry.path, bytes, modified: Date.now(), original };
    this.vault.put(theirs);
    this.vault.restore(theirs);
  }

  /** @param {string} path */
  #forget(path) {
    const nothing = { path, modified: Date.now() + 1 };
    this.vault.put(nothing);
    this.vault.restore(nothing);
  }

  /**
   * @param {string} path
   * @param {Partial<Entry>} change
   */
  #amend(path, change) {
    const entry = this.vault.entries.get(path);
    if (entry) this.vault.put({ ...entry, ...change });
  }
}
