// The worker. Its first message is the compiler's compiled module; each later one is a request.
/* global createService */

/** @type {Promise<ServiceModule> | undefined} */
let service;

/** @param {MessageEvent<WebAssembly.Module | Uint8Array>} message */
self.onmessage = async ({ data }) => {
  try {
    if (data instanceof Uint8Array) {
      self.postMessage("accepted");
      const response = (await /** @type {Promise<ServiceModule>} */ (service)).answer(data);
      self.postMessage({ response }, { transfer: [response.buffer] });
    } else {
      service = createService({
        instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(data, imports)),
      });
    }
  } catch (error) {
    self.postMessage({ failure: `The compiler stopped: ${error instanceof Error ? error.message : error}.` });
  }
};
