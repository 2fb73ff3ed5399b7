// Reads the programs that cmake/pack_page.cmake put into the document. The page and the worker each unpack their own.
/* exported startUnpacker */

/** @param {string} decoder Zstandard's, as base64 @returns {Promise<(base64: string) => Bytes>} */
async function startUnpacker(decoder) {
  const imports = { env: { emscripten_notify_memory_growth() {} } };
  const { instance } = await WebAssembly.instantiate(Uint8Array.fromBase64(decoder), imports);
  const zstd = /** @type {Unpacker} */ (instance.exports);
  zstd._initialize();
  return (base64) => {
    const packed = Uint8Array.fromBase64(base64);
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
  };
}
