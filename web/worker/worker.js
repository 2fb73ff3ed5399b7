// The worker. Its first message is the compiler's module; each later one is a request.
/* global createService, startUnpacker */

/** @type {Promise<ServiceModule> | undefined} */
let service;

/** The page keeps the compiled module, with the code that gets optimised, for a later worker. @param {PackedModule} packed */
async function compile({ decoder, base64 }) {
  const module = new WebAssembly.Module((await startUnpacker(decoder))(base64));
  self.postMessage(module);
  return module;
}

/** @param {WebAssembly.Module | PackedModule} given */
async function start(given) {
  const module = "base64" in given ? await compile(given) : given;
  return createService({ instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(module, imports)) });
}

/** @param {MessageEvent<WebAssembly.Module | PackedModule | Uint8Array>} message */
self.onmessage = async ({ data }) => {
  if (!(data instanceof Uint8Array)) return void (service = start(data));
  try {
    self.postMessage("accepted");
    const response = (await /** @type {Promise<ServiceModule>} */ (service)).answer(data);
    self.postMessage({ response }, { transfer: [response.buffer] });
  } catch (error) {
    self.postMessage({ failure: `The compiler stopped: ${error instanceof Error ? error.message : error}.` });
  }
};

self.postMessage("started");
