/** Reads numbers from wasm's memory, one after another. */
export class Cursor {
  #view;
  #at;
  #end;

  /**
   * @param {DataView} view
   * @param {number} address
   * @param {number} bytes
   */
  constructor(view, address, bytes) {
    this.#view = view;
    this.#at = address;
    this.#end = address + bytes;
  }

  /** @param {number} bytes */
  #advance(bytes) {
    this.#at += bytes;
    return this.#at - bytes;
  }

  u32() {
    return this.#view.getUint32(this.#advance(4), true);
  }

  i32() {
    return this.#view.getInt32(this.#advance(4), true);
  }

  u64() {
    return this.#view.getBigUint64(this.#advance(8), true);
  }

  i64() {
    return this.#view.getBigInt64(this.#advance(8), true);
  }

  f64() {
    return this.#view.getFloat64(this.#advance(8), true);
  }

  /**
   * All the records that are left.
   * @template T
   * @param {(cursor: Cursor) => T} read
   */
  list(read) {
    const list = [];
    while (this.#at < this.#end) list.push(read(this));
    return list;
  }
}
