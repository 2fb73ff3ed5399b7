/* exported Payloads */

/** The programs that cmake/pack_page.cmake put into the document, as base64 in pieces. */
class Payloads {
  #unpacker = this.#startUnpacker();

  /** @param {string} name */
  async module(name) {
    return WebAssembly.compile(await this.#unpack(name));
  }

  /** @param {string} name */
  async script(name) {
    return new TextDecoder().decode(await this.#unpack(name));
  }

  /** Takes it out of the document. @param {string} name */
  #take(name) {
    const pieces = [...document.querySelectorAll(`script[data-payload="${name}"]`)];
    for (const piece of pieces) piece.remove();
    const text = atob(pieces.map((piece) => piece.textContent).join(""));
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
    return bytes;
  }

  async #startUnpacker() {
    const imports = { env: { emscripten_notify_memory_growth() {} } };
    const { instance } = await WebAssembly.instantiate(this.#take("unpack.wasm"), imports);
    const unpacker = /** @type {Unpacker} */ (instance.exports);
    unpacker._initialize();
    return unpacker;
  }

  /** @param {string} name */
  async #unpack(name) {
    const zstd = await this.#unpacker;
    const packed = this.#take(name);
    const from = zstd.malloc(packed.length);
    new Uint8Array(zstd.memory.buffer).set(packed, from);
    const size = Number(zstd.ZSTD_getFrameContentSize(from, packed.length));
    const to = size > 0 ? zstd.malloc(size) : 0;
    if (!to || zstd.ZSTD_decompress(to, size, from, packed.length) !== size) {
      throw new Error("this copy of the page is damaged. Download it again.");
    }
    const bytes = new Uint8Array(zstd.memory.buffer).slice(to, to + size);
    zstd.free(to);
    zstd.free(from);
    return bytes;
  }
}
