/* exported Jobs */

/** Runs the compiler in a worker, one job at a time. A worker cannot be interrupted, only replaced. */
class Jobs {
  /** How long a cancelled job may go on. Most end by then, and their worker keeps its caches. */
  static graceMs = 400;
  static limitMs = 60_000;

  #script;
  #module;
  #onResult;
  /** @type {Worker} */
  #worker;
  /** The job that the worker has. @type {{cancelled: boolean, timer: number} | null} */
  #running = null;
  /** The request that waits for the worker, or for its module. @type {Uint8Array | null} */
  #waiting = null;
  #ready = false;

  /**
   * @param {string} script the worker's source
   * @param {Promise<WebAssembly.Module>} module
   * @param {(result: JobResult) => void} onResult
   */
  constructor(script, module, onResult) {
    this.#script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#module = module;
    this.#onResult = onResult;
    this.#worker = this.#spawn();
  }

  /** @param {Uint8Array} request */
  start(request) {
    this.#waiting = request;
    this.#dispatch();
  }

  cancel() {
    this.#waiting = null;
    if (!this.#running || this.#running.cancelled) return;
    clearTimeout(this.#running.timer);
    this.#running = { cancelled: true, timer: this.#giveUpAfter(Jobs.graceMs) };
  }

  #spawn() {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }) => this.#finish(data);
    worker.onerror = (event) => this.#finish({ failure: `The compiler could not start: ${event.message}` });
    this.#ready = false;
    this.#module.then((module) => {
      worker.postMessage(module);
      this.#ready = true;
      this.#dispatch();
    });
    return worker;
  }

  #dispatch() {
    if (!this.#ready || this.#running || !this.#waiting) return;
    this.#worker.postMessage(this.#waiting, [this.#waiting.buffer]);
    this.#waiting = null;
    this.#running = { cancelled: false, timer: this.#giveUpAfter(Jobs.limitMs) };
  }

  /** @param {number} ms */
  #giveUpAfter(ms) {
    const failure = `The compiler was stopped after ${ms / 1000} seconds.`;
    return window.setTimeout(() => this.#finish({ failure }), ms);
  }

  /** @param {JobResult} result */
  #finish(result) {
    const job = this.#running;
    if (!job) return;
    clearTimeout(job.timer);
    this.#running = null;
    if (result.failure) {
      this.#worker.onmessage = null;
      this.#worker.terminate();
      this.#worker = this.#spawn();
    }
    if (!job.cancelled) this.#onResult(result);
    this.#dispatch();
  }
}
