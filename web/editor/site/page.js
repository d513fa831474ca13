// The page around the editor: the other end of `src/page.rs`.

import { clipboardText, copy } from "./clipboard.js";
import { Courier } from "./delivery.js";
import * as dom from "./dom.js";
import { WebEditor } from "./editor.js";
import { fetchOwn } from "./loading.js";
import { sortNamesakes } from "./originals.js";
import { pickToRead, pickToWrite } from "./picking.js";
import { claim, copyOf, remember } from "./tabs.js";

/** @import { Gathered } from "./gathering.js" */
/** @import { PickRequest } from "./picking.js" */
/** @import { Vault } from "./vault.js" */

/**
 * @typedef {object} Status
 * @property {string} opened
 * @property {number} openings
 * @property {boolean} isModified
 * @property {boolean} isLight
 * @property {boolean} isInGame
 * @property {string[]} missing
 * @property {string[]} inUse
 * @property {[number, number]} foot
 */

/** In bytes: of one file, as on the desktop, and of all that are handed over at once. */
const LARGEST_FILE = 256 << 20;
const LARGEST_BATCH = 512 << 20;

export class Page {
  /** @type {Status | undefined} */
  status;
  editor = new WebEditor(this);
  /** The path of this page's recovery copy, without its extension. */
  #copy = "";
  /** Whether the address holds a link that the editor has been given, and has not opened. */
  #isLinkWaiting = false;
  #hasRuntime = false;
  #hasStopped = false;
  /** When the jobs' next slice is due, by `performance.now()`. */
  #due = Infinity;
  #timer = 0;

  /** @param {Vault} vault */
  constructor(vault) {
    this.vault = vault;
    this.courier = new Courier(this.editor, vault);
  }

  get hasUnsavedWork() {
    return Boolean(this.status?.isModified) || this.courier.isBehind(this.status?.inUse ?? []);
  }

  /**
   * A link leaves the address, so that a reload brings back the edits since. But it stays for as
   * long as unsaved work stands in its way.
   */
  followLink() {
    const link = location.hash.slice(1);
    if (!link) return;
    this.#isLinkWaiting = true;
    if (!this.status?.isModified) this.#dropLink();
    this.editor.openLink(link);
  }

  #dropLink() {
    if (this.#isLinkWaiting) history.replaceState(null, "", location.pathname + location.search);
    this.#isLinkWaiting = false;
  }

  /**
   * @param {string} path
   * @param {Uint8Array<ArrayBuffer> | undefined} bytes
   * @param {number} modified
   * @param {string} errand
   */
  keep(path, bytes, modified, errand) {
    const copy = copyOf(path);
    if (copy && bytes && copy !== this.#copy) {
      this.#copy = copy;
      claim(copy);
      remember({ copy });
    }
    this.courier.take({ path, bytes, modified }, errand);
  }

  /** @param {string} json */
  show(json) {
    /** @type {Status} */
    const status = JSON.parse(json);
    const { opened, missing, foot } = status;
    if (opened !== this.status?.opened) remember({ opened });
    if (status.openings !== this.status?.openings) this.#dropLink();
    if (`${missing}` !== `${this.status?.missing}`) this.#showMissing(missing);
    document.documentElement.classList.toggle("light", status.isLight);
    dom.cards.hidden = status.isInGame;
    dom.cards.style.setProperty("--foot-x", `${foot[0]}px`);
    dom.cards.style.setProperty("--foot-y", `${foot[1]}px`);
    this.status = status;
  }

  /** @param {string} title */
  entitle(title) {
    document.title = title;
  }

  /** @param {string} text */
  copy(text) {
    copy(text);
  }

  async paste() {
    const text = await clipboardText();
    if (text) this.editor.paste(text.replaceAll("\r\n", "\n"));
  }

  /** @param {string} json */
  async pick(json) {
    /** @type {PickRequest} */
    const request = JSON.parse(json);
    if (request.mode !== "save") return this.receive(pickToRead(request), true);
    // It comes first, since the browser's dialog empties the file that is picked in it.
    const isReady = !request.needsRuntime || (await this.#fetchRuntime());
    const { name, handle } = isReady ? await pickToWrite(request) : {};
    if (handle) await this.courier.refill(handle);
    const path = this.editor.writeAs(name);
    if (path) this.courier.expect(path, handle && { handle });
  }

  /** @param {string} path */
  unpick(path) {
    this.courier.stopExpecting(path);
  }

  /**
   * Jobs work between frames, so that neither they nor their waiting need any.
   * @param {number} rest In ms.
   */
  wake(rest = 0) {
    if (this.#hasStopped || performance.now() + rest >= this.#due) return;
    this.#due = performance.now() + rest;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#due = Infinity;
      const next = this.editor.work();
      if (next !== undefined) this.wake(next);
    }, Math.ceil(rest));
  }

  /** @param {unknown} cause */
  crash(cause) {
    this.stop("The editor has met a fault of its own, and has stopped.", cause);
  }

  /**
   * Covers an editor that cannot go on.
   * @param {string} news
   * @param {unknown} cause
   */
  stop(news, cause = "") {
    if (this.#hasStopped) return;
    this.#hasStopped = true;
    const work = this.vault.entries.get(`${this.#copy}.ron`)?.bytes;
    const isSecure = this.vault.secure();
    const name = dom.nameOf(this.status?.opened ?? "");
    const actions = [{ label: "Reload", act: () => location.reload() }];
    if (work) actions.push({ label: "Download the level", act: () => dom.download(name, work) });
    const fate = isSecure ? "A reload brings your work back." : "Download your work first.";
    dom.dropCurtain(work ? `${news} ${fate}` : news, cause, actions);
    if (isSecure && this.status) this.status.isModified = false;
  }

  /**
   * Hands the user's files to the editor.
   * @param {Promise<Gathered[] | undefined> | Gathered[]} gathering
   * @param {boolean} werePicked Whether the editor has asked for them.
   */
  async receive(gathering, werePicked = false) {
    try {
      const found = await gathering;
      if (!found) return;
      requireUsable(found);
      const contents = await Promise.all(found.map(({ file }) => file.arrayBuffer()));
      const namesakes = await Promise.all(found.map((it) => this.#namesakesOf(it)));
      for (const [place, { name }] of found.entries()) {
        this.editor.offer(name, new Uint8Array(contents[place]), namesakes[place]);
      }
      for (const [place, path] of this.editor.takeOffered(werePicked).entries()) {
        const { file, handle } = found[place];
        this.courier.expect(path, handle && { handle, seen: file.lastModified });
      }
      dom.hideCard("receive");
    } catch (error) {
      dom.showCard("receive", `Nothing was opened: ${dom.describe(error).replace(/\.?$/, ".")}`);
    }
  }

  /**
   * The paths of the stored files that have its name, and are other files on the user's disk.
   * @param {Gathered} gathered
   */
  async #namesakesOf({ handle }) {
    const sorted = handle && (await sortNamesakes(this.vault.entries.values(), handle));
    return sorted?.others.map(({ path }) => path) ?? [];
  }

  /** @param {string[]} names */
  #showMissing(names) {
    if (names.length === 0) return dom.hideCard("missing");
    const [are, them] = names.length === 1 ? ["is", "it"] : ["are", "them"];
    const text = `${dom.listed(names)} ${are} needed too. Drop ${them} here.`;
    const act = () => this.receive(pickToRead({ title: text, mode: "files", extensions: [] }));
    dom.showCard("missing", text, { label: "Add files…", act });
  }

  /** Says whether the editor has the page that games are exported with. */
  async #fetchRuntime() {
    if (this.#hasRuntime) return true;
    dom.showCard("runtime", "Fetching the game's runtime…");
    try {
      const response = await fetchOwn("cholla-player.html");
      this.editor.restoreRuntime(new Uint8Array(await response.arrayBuffer()));
      this.#hasRuntime = true;
      dom.hideCard("runtime");
    } catch (error) {
      dom.showCard("runtime", `Nothing was exported. ${dom.describe(error)}`);
    }
    return this.#hasRuntime;
  }
}

/** @param {Gathered[]} found */
function requireUsable(found) {
  const large = found.find(({ file }) => file.size > LARGEST_FILE);
  if (large) throw new Error(`${large.name} is larger than the limit of ${LARGEST_FILE >> 20} MiB`);
  if (found.reduce((sum, { file }) => sum + file.size, 0) > LARGEST_BATCH) {
    throw new Error(`the files are larger than ${LARGEST_BATCH >> 20} MiB in all`);
  }
  if (found.length === 0) throw new Error("there is no level, map, image or trace in it");
}
