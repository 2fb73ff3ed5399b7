/* exported BrowserStore, Arrivals, FileInput */

/** `localStorage`, which a sandboxed frame or a privacy setting can withhold. @implements {Store} */
class BrowserStore {
  static #prefix = "flambdascope:";

  /** @returns {Storage | undefined} */
  get #storage() {
    try {
      return window.localStorage ?? undefined;
    } catch {
      return undefined;
    }
  }

  keys() {
    const ours = Object.keys(this.#storage ?? {}).filter((key) => key.startsWith(BrowserStore.#prefix));
    return ours.map((key) => key.slice(BrowserStore.#prefix.length));
  }

  /** @param {string} key */
  read(key) {
    return this.#storage?.getItem(BrowserStore.#prefix + key) ?? null;
  }

  /** @param {string} key @param {string} text */
  write(key, text) {
    if (!this.#storage) return "The browser gives this page no storage.";
    try {
      this.#storage.setItem(BrowserStore.#prefix + key, text);
      return "";
    } catch {
      return "The browser's storage is full. Deleting Earlier work in the File menu makes room.";
    }
  }

  /** @param {string} key */
  erase(key) {
    this.#storage?.removeItem(BrowserStore.#prefix + key);
  }
}

/**
 * Decides what a visit opens on: the work that this entry of the tab's history was last showing, or else its
 * link, or else what was exported with the page, or else the user's latest work.
 */
class Arrivals {
  #page;
  #exported;
  #isOpening = false;

  /** @param {Page} page @param {string} exported a workspace's JSON, or nothing */
  constructor(page, exported) {
    this.#page = page;
    this.#exported = exported;
  }

  arrive() {
    if (!this.follow() && !(this.#exported && this.#open(() => this.#page.openExport(this.#exported)))) {
      this.#page.resume("");
    }
  }

  /** After the address has changed. Gives whether that opened anything. */
  follow() {
    const key = String(history.state?.autosave ?? "");
    if (!this.#page.hasAutosave(key)) {
      return location.hash.startsWith("#w=") && this.#open(() => this.#page.openLink(location.hash));
    }
    this.#page.resume(key);
    return true;
  }

  /** What is on screen is no longer what the link holds, so the link leaves the address. @param {string} key */
  note(key) {
    if (this.#isOpening) return;
    const address = location.hash.startsWith("#w=") ? Arrivals.address() : undefined;
    // Browsers limit how often the history may change.
    if (!address && key === (history.state?.autosave ?? "")) return;
    history.replaceState(key ? { autosave: key } : null, "", address);
  }

  static address() {
    return location.href.split("#")[0];
  }

  /** @param {() => boolean} open */
  #open(open) {
    this.#isOpening = true;
    const isOpen = open();
    this.#isOpening = false;
    return isOpen;
  }
}

/** Files that are chosen, or dropped anywhere on the page. */
class FileInput {
  static #limitMegabytes = 32;

  #input;
  #page;
  #onOpen;
  #toAdd = false;

  /** @param {HTMLInputElement} input @param {Page} page @param {() => void} onOpen */
  constructor(input, page, onOpen) {
    this.#input = input;
    this.#page = page;
    this.#onOpen = onOpen;
    input.addEventListener("change", () => {
      this.#open([...(input.files ?? [])], this.#toAdd);
      input.value = "";
    });
    window.addEventListener("dragover", (event) => event.preventDefault());
    window.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#open([...(event.dataTransfer?.files ?? [])], false);
    });
  }

  /** @param {boolean} toAdd */
  choose(toAdd) {
    this.#toAdd = toAdd;
    this.#input.click();
  }

  /** @param {File[]} files @param {boolean} toAdd */
  async #open(files, toAdd) {
    await Promise.all(files.map(FileInput.#read)).then(
      (contents) => this.#page.openFiles(contents, toAdd),
      (error) => this.#page.complain(error.message),
    );
    this.#onOpen();
  }

  /** @param {File} file */
  static async #read(file) {
    const { name, size } = file;
    const limit = FileInput.#limitMegabytes;
    if (size > limit * 2 ** 20) throw new Error(`${name}: This file is over the limit of ${limit} MB.`);
    const buffer = await file.arrayBuffer().catch(() => {
      throw new Error(`${name}: The browser cannot read this. It may be a folder.`);
    });
    return { name, bytes: new Uint8Array(buffer) };
  }
}
