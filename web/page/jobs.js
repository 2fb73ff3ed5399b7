/* exported Jobs */

/** Runs the compiler in a worker, one job at a time. A worker cannot be interrupted, only replaced. */
class Jobs {
  /** How long a cancelled job may go on. Most end by then, and their worker keeps its caches. */
  static graceMs = 400;
  static limitMs = 60_000;
  /** An idle worker that takes longer than this to accept a job has died, which no event tells of. */
  static acceptMs = 2000;

  #script;
  /** @type {WebAssembly.Module | PackedModule} */
  #module;
  #onResult;
  /** @type {Worker} */
  #worker;
  /** The job that the worker has. @type {{cancelled: boolean, timer: number} | null} */
  #running = null;
  /** The request that waits for the worker. @type {Uint8Array | null} */
  #waiting = null;
  #hasWorked = false;
  /** It failed when there was no job to tell. */
  #isBroken = false;
  #acceptTimer = 0;

  /**
   * @param {string} script the worker's source
   * @param {PackedModule} module
   * @param {(result: JobResult) => void} onResult
   */
  constructor(script, module, onResult) {
    this.#script = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    this.#module = module;
    this.#onResult = onResult;
    this.#worker = this.#spawn();
    /** A worker cannot load its script while this thread is busy. */
    this.workerStarted = new Promise((resolve) => {
      for (const event of ["message", "error"]) this.#worker.addEventListener(event, resolve, { once: true });
    });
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
    worker.onmessage = ({ data }) => {
      if (data === "started") return;
      if (data instanceof WebAssembly.Module) return void (this.#module = data);
      clearTimeout(this.#acceptTimer);
      this.#hasWorked = true;
      if (data !== "accepted") this.#finish(data);
    };
    worker.onerror = (event) => {
      this.#isBroken = true;
      this.#finish({ failure: `The compiler could not start: ${event.message ?? "its worker did not load."}` });
    };
    this.#hasWorked = this.#isBroken = false;
    worker.postMessage(this.#module);
    return worker;
  }

  #dispatch() {
    if (this.#running || !this.#waiting) return;
    if (this.#isBroken) this.#replaceWorker();
    const request = this.#waiting;
    this.#worker.postMessage(request);
    this.#waiting = null;
    this.#running = { cancelled: false, timer: this.#giveUpAfter(Jobs.limitMs) };
    if (this.#hasWorked) this.#acceptTimer = window.setTimeout(() => this.#retry(request), Jobs.acceptMs);
  }

  /** @param {Uint8Array} request */
  #retry(request) {
    if (!this.#running?.cancelled) this.#waiting = request;
    clearTimeout(this.#running?.timer);
    this.#running = null;
    this.#replaceWorker();
    this.#dispatch();
  }

  #replaceWorker() {
    clearTimeout(this.#acceptTimer);
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
    this.#worker = this.#spawn();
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
    if (result.failure) this.#replaceWorker();
    if (!job.cancelled) this.#onResult(result);
    this.#dispatch();
  }
}
