// The editor's files in IndexedDB, and in localStorage for a page that has no time left for that.

import { copyOf } from "./tabs.js";

/**
 * @typedef {object} Entry
 * @property {string} path
 * @property {Uint8Array<ArrayBuffer>} [bytes] A file that has been removed has none.
 * @property {number} modified In ms since 1970.
 * @property {boolean} [isOwed] Whether it has changes that the user's disk has not had.
 * @property {Original} [original]
 *
 * @typedef {object} Original The user's own file, where the browser gives access to it.
 * @property {FileSystemFileHandle} handle
 * @property {number} [seen] Its date when it was last read or written here.
 */

const STORE = "files";
const NOTE = "cholla-last-words-";
/** In ms. A browser may leave a request to open a database unanswered. */
const PATIENCE = 10_000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @returns {Promise<IDBDatabase>} */
export async function openDatabase() {
  const request = indexedDB.open("cholla", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, { keyPath: "path" });
  const silence = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("no answer")));
  return Promise.race([outcome(request), silence]);
}

/**
 * @param {IDBDatabase} database
 * @returns {Promise<Entry[]>}
 */
export function readEntries(database) {
  return outcome(database.transaction(STORE).objectStore(STORE).getAll());
}

/**
 * Writes all of them or none.
 * @param {IDBDatabase} database
 * @param {Entry[]} entries
 */
export function writeEntries(database, entries) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    const store = transaction.objectStore(STORE);
    for (const entry of entries) {
      try {
        if (entry.bytes) store.put(entry);
        else store.delete(entry.path);
      } catch (error) {
        // Not every browser can store a handle.
        if (entry.original) store.put({ ...entry, original: undefined });
        else throw error;
      }
    }
    transaction.commit();
  });
}

/** @param {Uint8Array} bytes */
function toText(bytes) {
  const CHUNK = 8192;
  let text = "";
  for (let at = 0; at < bytes.length; at += CHUNK) {
    text += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  }
  return text;
}

/**
 * Says whether it fits.
 * @param {Entry} entry
 */
function leaveNote({ path, bytes, modified, isOwed }) {
  /** In bytes. Browsers allow about this much in all. */
  const LARGEST = 5 << 20;
  if (bytes && bytes.length > LARGEST) return false;
  try {
    const text = bytes && toText(bytes);
    localStorage.setItem(NOTE + path, JSON.stringify({ modified, isOwed, text }));
    return true;
  } catch {
    return false;
  }
}

/**
 * Stores entries before it returns, as far as they fit. Says whether all did.
 * @param {Entry[]} entries
 */
export function leaveNotes(entries) {
  const fits = (/** @type {Entry} */ entry) => {
    if (leaveNote(entry)) return true;
    if (!copyOf(entry.path)) return false;
    // Unsaved work takes the room of the files that the user has on a disk too.
    removeNotes(readNotes().filter(({ path, isOwed }) => !copyOf(path) && !isOwed));
    return leaveNote(entry);
  };
  return entries.map(fits).every(Boolean);
}

/** @returns {Entry[]} */
export function readNotes() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(NOTE));
    return keys.map((key) => {
      const { text, ...rest } = JSON.parse(localStorage[key]);
      const bytes = text === undefined ? text : Uint8Array.from(text, (it) => it.charCodeAt(0));
      return { ...rest, path: key.slice(NOTE.length), bytes };
    });
  } catch {
    return [];
  }
}

/** @param {Entry[]} entries */
export function removeNotes(entries) {
  try {
    for (const { path } of entries) localStorage.removeItem(NOTE + path);
  } catch {
    // Then none were left either.
  }
}
