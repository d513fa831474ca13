// Getting what the editor has written onto the user's disk, and following that disk's changes.

import { describe, download, hasCard, hideCard, listed, nameOf, showCard } from "./dom.js";
import { CHANGED, DOWNLOAD_INSTEAD, overwrite, sortNamesakes } from "./originals.js";

/** @import { Entry, Original } from "./database.js" */
/** @import { WebEditor } from "./editor.js" */
/** @import { Vault } from "./vault.js" */

export class Courier {
  /** @type {Map<string, Original | undefined>} For files that the editor is about to write. */
  #expected = new Map();
  /** Deliveries, and looks at the disk, go one after the other. */
  #queue = Promise.resolve();
  #underWay = 0;
  /** @type {Set<string>} The paths that this page has left owed. */
  #debts = new Set();
  #owedNames = "";
  /** Of the files under way, the one that may be downloaded: a browser may drop any second. */
  #foremost = "";
  /** @type {Set<string>} Shared files that failed. They wait, or each edit would ask again. */
  #stalled = new Set();
  /** @type {Set<string>} The files whose next delivery is to be a download. */
  #diverted = new Set();

  /**
   * @param {WebEditor} editor
   * @param {Vault} vault
   */
  constructor(editor, vault) {
    this.editor = editor;
    this.vault = vault;
  }

  /**
   * Whether something that was written here, or is in use, has not reached the user yet.
   * @param {string[]} inUse
   */
  isBehind(inUse) {
    const isOurs = (/** @type {Entry} */ { path }) => this.#debts.has(path) || inUse.includes(path);
    return this.#underWay > 0 || this.#owed().some(isOurs);
  }

  /**
   * Says which of the user's files, if any, a path is to stand for.
   * @param {string} path
   * @param {Original | undefined} original
   */
  expect(path, original) {
    this.#expected.set(path, original);
  }

  /** @param {string} path */
  stopExpecting(path) {
    this.#expected.delete(path);
  }

  /**
   * The browser's save dialog empties the file that is picked, and the editor may yet refuse to
   * replace it. So one that is known here is written back.
   * @param {FileSystemFileHandle} handle
   */
  refill(handle) {
    return this.#enqueue(async () => {
      const { same } = await sortNamesakes(this.vault.entries.values(), handle);
      const [newest] = same.sort((a, b) => b.modified - a.modified);
      if (!newest || (await handle.getFile()).size > 0) return;
      this.#amend(newest.path, { original: { handle }, isOwed: true });
      await this.#deliver(newest.path);
    });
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
    if (!isOwed) return before?.isOwed ? this.#settle(path) : undefined;
    this.#debts.add(path);
    if (errand === "share" && this.#stalled.has(path)) return this.showDebts();
    if (errand === "export" || (errand === "save" && !this.#foremost)) this.#foremost = path;
    this.#send(path, errand, !before);
    if (errand !== "save") return;
    // A save is the time to try again, and to bring back a card that has been closed.
    for (const shared of this.#stalled) this.#send(shared, "share");
    this.#owedNames = "?";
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
    const owed = this.#owed().filter(({ path }) => !hasCard(path));
    const names = listed(owed.map(({ path }) => nameOf(path)));
    if (this.#underWay > 0 || names === this.#owedNames) return;
    this.#owedNames = names;
    if (owed.length === 0) return hideCard("owed");
    const [{ path }] = owed;
    const label = owed.length === 1 ? "Download" : `Download ${nameOf(path)}`;
    const act = () => this.#download(path);
    showCard("owed", `Changes to ${names} are only in this browser.`, { label, act });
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
  #send(path, errand, isNew = false) {
    this.#underWay += 1;
    this.#enqueue(async () => {
      await this.#deliver(path, errand);
      // An export is made again and again, and never opened.
      if (errand === "export" && isNew && !this.vault.entries.get(path)?.isOwed) this.#forget(path);
    }).then(() => {
      this.#underWay -= 1;
      if (this.#underWay === 0) this.#foremost = "";
      this.showDebts();
    });
  }

  /** @param {string} path */
  async #deliver(path, errand = "nothing") {
    const entry = this.vault.entries.get(path);
    if (!entry?.isOwed) return;
    if (this.#diverted.delete(path)) return this.#download(path);
    if (!entry.original) return path === this.#foremost ? this.#download(path) : undefined;
    if (errand === "share" && this.#stalled.has(path) && !this.#foremost) return;
    try {
      const original = await overwrite(entry, entry.original);
      this.#amend(path, { original, isOwed: this.vault.entries.get(path)?.bytes !== entry.bytes });
      this.#settle(path);
      this.editor.delivered(path, nameOf(path));
    } catch (error) {
      if (error !== DOWNLOAD_INSTEAD) return this.#giveUp(path, errand, error);
      this.#download(path);
      if (errand === "share") this.#stalled.add(path);
    }
  }

  /** @param {string} path */
  #download(path) {
    const bytes = this.vault.entries.get(path)?.bytes;
    if (bytes) download(nameOf(path), bytes);
    this.#amend(path, { isOwed: false });
    hideCard(path);
    this.showDebts();
    this.editor.delivered(path, `${nameOf(path)} as a download`);
  }

  /**
   * For a file that is now as it is on the user's disk.
   * @param {string} path
   */
  #settle(path) {
    this.#stalled.delete(path);
    hideCard(path);
    this.showDebts();
  }

  /**
   * The file stays owed, which a reload remembers, and the open level becomes unsaved again.
   * @param {string} path
   * @param {string} errand
   * @param {unknown} error
   */
  #giveUp(path, errand, error) {
    const isGone = error instanceof DOMException && error.name === "NotFoundError";
    if (isGone) this.#amend(path, { original: undefined });
    if (errand === "share") this.#stalled.add(path);
    if (errand === "save") this.editor.takeBackSave(path);
    const retry = () => {
      this.#stalled.delete(path);
      if (!this.editor.saveAgain(path)) this.#send(path, errand);
    };
    const divert = () => {
      this.#diverted.add(path);
      if (!this.editor.saveAgain(path)) this.#send(path, errand);
    };
    const ways = isGone || error === CHANGED ? [] : [{ label: "Try again", act: retry }];
    const text = `${nameOf(path)} was not written: ${describe(error).replace(/\.?$/, ".")}`;
    showCard(path, text, ...ways, { label: "Download", act: divert });
  }

  /** @param {Entry} entry */
  async #takeTheirs(entry) {
    if (!entry.original) return;
    const file = await entry.original.handle.getFile();
    // A file is empty while it is being written, and after a save dialog has picked it.
    if (file.lastModified === entry.original.seen || file.size === 0) return;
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
