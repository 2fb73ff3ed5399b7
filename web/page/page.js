// Starts the app, draws it when there is something to draw, and offers `window.flambdascope`.
/* global Arrivals, BrowserStore, createApp, FileInput, Gestures, Jobs, startUnpacker, TextInput */

/** @template {HTMLElement} T @param {string} id @returns {T} */
const element = (id) => /** @type {T} */ (document.getElementById(id));

/** A screen reader speaks a live region whenever it is set. @param {string} id @param {string} text */
function announce(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

/** Takes its pieces out of the document. @param {string} name */
function takePayload(name) {
  const pieces = [...document.querySelectorAll(`script[data-payload="${name}"]`)];
  for (const piece of pieces) piece.remove();
  return pieces.map((piece) => piece.textContent).join("");
}

/** @param {string} source */
function runScript(source) {
  document.head.appendChild(Object.assign(document.createElement("script"), { text: source })).remove();
}

/** What the C++ `Page` needs from the browser, and the other way round. @implements {Host} */
class Shell {
  /** @type {Page | undefined} */
  #page;
  /** @type {TextInput | undefined} */
  #input;
  /** @type {Jobs | undefined} */
  #jobs;
  /** What the app has not yet taken of it. @type {JobResult | null} */
  #result = null;
  /** @type {Arrivals | undefined} */
  #arrivals;
  /** @type {FileInput | undefined} */
  #files;
  /** For exporting: the document before anything has changed it. */
  #source = `<!doctype html>\n${document.documentElement.outerHTML}\n`;
  #darkScheme = matchMedia("(prefers-color-scheme: dark)");
  #frameRequested = false;
  #hasGraphics = true;
  #timer = 0;
  /** Those who wait for the app to show what it was asked to. @type {PromiseWithResolvers<void>[]} */
  #waiters = [];
  /** @type {Error | undefined} */
  #failure;

  store = new BrowserStore();
  started = this.#start().catch((error) => this.#fail(error));

  async #start() {
    const decoder = takePayload("unpack.wasm");
    const unpack = await startUnpacker(decoder);
    const script = (/** @type {string} */ name) => new TextDecoder().decode(unpack(takePayload(name)));
    this.#jobs = new Jobs(script("worker.js"), { decoder, base64: takePayload("service.wasm") }, (result) => {
      this.#result = result;
      this.#drawNow();
    });
    await this.#jobs.workerStarted;
    const module = WebAssembly.compile(unpack(takePayload("app.wasm")));
    runScript(script("app.js"));
    const { Page } = await createApp({
      canvas: element("canvas"),
      host: this,
      instantiateWasm: (imports, receive) => {
        module.then((code) => WebAssembly.instantiate(code, imports)).then(receive, (error) => this.#fail(error));
      },
    });
    this.#page = new Page(/Mac|iPhone|iPad/.test(navigator.platform));
    this.#connectInput(this.#page, element("canvas"));
    this.#connectKeeping(this.#page);
    this.#watchGraphics(this.#page, element("canvas"));
    this.#draw();
    element("notice").hidden = true;
  }

  /** @param {Page} page @param {HTMLCanvasElement} canvas */
  #connectInput(page, canvas) {
    this.#input = new TextInput(element("text-input"), canvas, {
      type: (text) => (page.type(text), this.requestFrame()),
      paste: (text) => (page.paste(text), this.requestFrame()),
    });
    new Gestures(canvas, page, () => this.requestFrame());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    this.#darkScheme.addEventListener("change", () => this.requestFrame());
    document.addEventListener("fullscreenchange", () => this.requestFrame());
  }

  /** @param {Page} page */
  #connectKeeping(page) {
    this.#files = new FileInput(element("file-input"), page, () => this.requestFrame());
    this.#arrivals = new Arrivals(page, element("workspace").textContent ?? "");
    this.#arrivals.arrive();
    window.addEventListener("popstate", () => (this.#arrivals?.follow(), this.requestFrame()));
    document.addEventListener("visibilitychange", () => page.autosave());
    window.addEventListener("beforeunload", (event) => page.autosave() || event.preventDefault());
  }

  /** A browser takes WebGL away when its driver resets or memory is short. @param {Page} page @param {HTMLCanvasElement} canvas */
  #watchGraphics(page, canvas) {
    canvas.addEventListener("webglcontextlost", (event) => {
      event.preventDefault(); // This asks for it back.
      this.#hasGraphics = false;
      const advice = page.autosave() ? " If they do not come back, reload the page: your edits are saved." : "";
      this.#showNotice(`The browser has paused this page's graphics.${advice}`);
    });
    canvas.addEventListener("webglcontextrestored", () => {
      page.renewRenderer();
      this.#hasGraphics = true;
      element("notice").hidden = !this.#failure;
      this.requestFrame();
    });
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
    this.#drawNow();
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
      this.#drawNow();
    });
  }

  /** A job starts and ends in a frame, and need not wait for the display's next one. */
  #drawNow() {
    try {
      this.#draw();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {Uint8Array} request */
  startJob(request) {
    this.#jobs?.start(request);
  }

  /** @param {number} size */
  takeJobResult(size) {
    if (!this.#result) return null;
    const { response = new Uint8Array(), failure = "" } = this.#result;
    this.#result = response.length > size ? { response: response.subarray(size) } : null;
    if (this.#result) this.requestFrame();
    return { response: response.subarray(0, size), failure };
  }

  cancelJob() {
    this.#result = null;
    this.#jobs?.cancel();
  }

  prefersDark() {
    return this.#darkScheme.matches;
  }

  /** @param {string} text */
  copy(text) {
    this.#input?.copy(text);
  }

  /** @param {boolean} toAdd */
  chooseFiles(toAdd) {
    this.#files?.choose(toAdd);
  }

  /** @param {string} key */
  noteAutosave(key) {
    this.#arrivals?.note(key);
  }

  pageSource() {
    return this.#source;
  }

  pageAddress() {
    return Arrivals.address();
  }

  /** @param {boolean} wanted */
  setFullScreen(wanted) {
    if (wanted === this.isFullScreen()) return;
    const change = wanted ? document.documentElement.requestFullscreen?.() : document.exitFullscreen();
    change?.catch(() => {
      this.#page?.complain('The browser refused full screen. In a frame, that needs allow="fullscreen".');
      this.requestFrame();
    });
  }

  isFullScreen() {
    return Boolean(document.fullscreenElement);
  }

  /** @param {string} name @param {Bytes} bytes */
  download(name, bytes) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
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
    if (!this.#page || this.#failure || !this.#hasGraphics) return;
    clearTimeout(this.#timer);
    const seconds = this.#page.draw();
    if (seconds === 0) this.requestFrame();
    if (seconds > 0) this.#timer = window.setTimeout(() => this.requestFrame(), seconds * 1000);
    this.#input?.want(this.#page.wantsText());
    announce("spoken-notice", this.#page.notice());
    if (this.#page.busy()) return;
    announce("spoken-step", this.#page.announcement());
    for (const waiter of this.#waiters.splice(0)) waiter.resolve();
  }

  /** @param {string} text */
  #showNotice(text) {
    element("notice-text").textContent = text;
    element("notice").className = "failed";
    element("notice").hidden = false;
  }

  /** Says what went wrong, and hands back the program that was being edited. @param {unknown} error */
  #fail(error) {
    console.error(error);
    this.#failure = error instanceof Error ? error : new Error(String(error));
    for (const waiter of this.#waiters.splice(0)) waiter.reject(this.#failure);
    this.#showNotice(`Flambdascope stopped: ${this.#failure.message}`);
    if (!this.#page) return;
    element("rescued").textContent = JSON.parse(this.#page.state()).text;
    // SDL would go on cancelling the keys that copy it.
    window.addEventListener("keydown", (event) => event.stopPropagation(), { capture: true });
  }
}

const shell = new Shell();
window.flambdascope = { open: (request = {}) => shell.open(request), state: () => shell.state() };
