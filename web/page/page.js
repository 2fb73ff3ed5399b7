// Starts the app, draws it when there is something to draw, and offers `window.flambdascope`.
/* global createApp, Jobs, TextInput */

/** @template {HTMLElement} T @param {string} id @returns {T} */
const element = (id) => /** @type {T} */ (document.getElementById(id));

/** Takes a gzipped, base64-encoded module out of the document and compiles it. @param {string} id */
async function compilePayload(id) {
  const holder = element(id);
  holder.remove();
  const { body } = await fetch(`data:application/gzip;base64,${holder.textContent}`);
  const bytes = body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

/** What the C++ `Page` needs from the browser, and the other way round. @implements {Host} */
class Shell {
  /** @type {Page | undefined} */
  #page;
  /** @type {TextInput | undefined} */
  #input;
  #jobs;
  #darkScheme = matchMedia("(prefers-color-scheme: dark)");
  #frameRequested = false;
  #timer = 0;
  /** Those who wait for the app to show what it was asked to. @type {PromiseWithResolvers<void>[]} */
  #waiters = [];
  /** @type {Error | undefined} */
  #failure;

  constructor() {
    const service = compilePayload("service-wasm");
    this.#jobs = new Jobs(element("worker-js").textContent ?? "", service, ({ response, failure }) => {
      this.#page?.finishJob(response ?? "", failure ?? "");
      this.requestFrame();
    });
    this.started = Promise.all([service, this.#start()]).catch((error) => this.#fail(error));
  }

  async #start() {
    /** @type {HTMLCanvasElement} */
    const canvas = element("canvas");
    const module = await compilePayload("app-wasm");
    const { Page } = await createApp({
      canvas,
      host: this,
      instantiateWasm: (imports, receive) => {
        WebAssembly.instantiate(module, imports).then(receive, (error) => this.#fail(error));
      },
    });
    const page = new Page(/Mac|iPhone|iPad/.test(navigator.platform));
    this.#page = page;
    this.#input = new TextInput(element("text-input"), canvas, {
      type: (text) => (page.type(text), this.requestFrame()),
      paste: (text) => (page.paste(text), this.requestFrame()),
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#darkScheme.addEventListener("change", () => this.requestFrame());
    this.#draw();
    element("notice").hidden = true;
  }

  /** @param {object} request */
  async open(request) {
    await this.started;
    if (this.#failure) throw this.#failure;
    const complaint = this.#page?.open(JSON.stringify(request));
    if (complaint) throw new TypeError(complaint);
    /** @type {PromiseWithResolvers<void>} */
    const waiter = Promise.withResolvers();
    this.#waiters.push(waiter);
    this.requestFrame();
    return waiter.promise;
  }

  /** @returns {AppState} */
  state() {
    if (this.#page && !this.#failure) return JSON.parse(this.#page.state());
    const error = this.#failure?.message ?? null;
    return { step: 0, steps: 0, width: 64, level: 3, error, busy: !error, frame_ms: 0, slowest_frame_ms: 0 };
  }

  requestFrame() {
    if (this.#frameRequested) return;
    this.#frameRequested = true;
    requestAnimationFrame(() => {
      this.#frameRequested = false;
      try {
        this.#draw();
      } catch (error) {
        this.#fail(error);
      }
    });
  }

  /** @param {Uint8Array} request */
  startJob(request) {
    this.#jobs.start(request);
  }

  cancelJob() {
    this.#jobs.cancel();
  }

  prefersDark() {
    return this.#darkScheme.matches;
  }

  /** @param {string} text */
  copy(text) {
    this.#input?.copy(text);
  }

  /** @param {string} name @param {string} text */
  download(name, text) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    // Some browsers read the blob only once the user has agreed.
    window.setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  /** @param {number} x @param {number} y */
  moveCaret(x, y) {
    this.#input?.moveCaret(x, y);
  }

  #draw() {
    if (!this.#page || this.#failure) return;
    clearTimeout(this.#timer);
    const seconds = this.#page.draw();
    if (seconds === 0) this.requestFrame();
    if (seconds > 0) this.#timer = window.setTimeout(() => this.requestFrame(), seconds * 1000);
    this.#input?.want(this.#page.wantsText());
    if (!this.#page.busy()) for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  /** Says what went wrong, and hands back the program that was being edited. @param {unknown} error */
  #fail(error) {
    console.error(error);
    this.#failure = error instanceof Error ? error : new Error(String(error));
    for (const waiter of this.#waiters.splice(0)) waiter.reject(this.#failure);
    element("notice-text").textContent = `Flambdascope stopped: ${this.#failure.message}`;
    element("notice").className = "failed";
    element("notice").hidden = false;
    if (!this.#page) return;
    element("rescued").textContent = JSON.parse(this.#page.state()).text;
    // SDL would go on cancelling the keys that copy it.
    window.addEventListener("keydown", (event) => event.stopPropagation(), { capture: true });
  }
}

const shell = new Shell();
window.flambdascope = { open: (request = {}) => shell.open(request), state: () => shell.state() };
