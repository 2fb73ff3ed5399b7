/* exported TextInput */

/**
 * Text, paste and copy. SDL hears keys on `window`, but sees neither the clipboard nor composed input, so
 * those come from a hidden textarea that always has the focus.
 */
class TextInput {
  /** With Ctrl or Cmd, these letters are the app's. Other letters, digits and signs stay the browser's. */
  static #appLetters = new Set(["KeyA", "KeyC", "KeyO", "KeyS", "KeyX", "KeyY", "KeyZ"]);

  #area;

  /**
   * @param {HTMLTextAreaElement} area
   * @param {HTMLCanvasElement} canvas
   * @param {{type: (text: string) => void, paste: (text: string) => void}} app
   */
  constructor(area, canvas, app) {
    this.#area = area;

    const flush = () => {
      if (area.value) app.type(area.value);
      area.value = "";
    };
    area.addEventListener("input", (event) => {
      if (!(/** @type {InputEvent} */ (event).isComposing)) flush();
    });
    area.addEventListener("compositionend", flush);
    area.addEventListener("beforeinput", (event) => {
      // Enter, undo and the like reach the app as keys; the textarea must not act on them as well.
      if (!/^insert.*(Text|Composition)$/.test(event.inputType)) event.preventDefault();
    });
    area.addEventListener("paste", (event) => {
      event.preventDefault();
      app.paste(event.clipboardData?.getData("text/plain") ?? "");
    });
    area.addEventListener("keypress", (event) => event.stopPropagation());
    area.addEventListener("keydown", (event) => this.#routeKey(event));

    // Left to itself, a press on the canvas would take the focus away.
    canvas.addEventListener("mousedown", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#focus();
    });
    // A course page that embeds this one keeps its own focus until the reader clicks here.
    if (window === window.top) this.#focus();
  }

  /** Raises or lowers an on-screen keyboard. @param {boolean} wanted */
  want(wanted) {
    const mode = wanted ? "text" : "none";
    if (this.#area.inputMode !== mode) this.#area.inputMode = mode;
  }

  /** An input method shows its candidates by the textarea. @param {number} x @param {number} y */
  moveCaret(x, y) {
    this.#area.style.translate = `${x}px ${y}px`;
  }

  /** Unlike `navigator.clipboard`, this works over plain HTTP and in a frame. @param {string} text */
  copy(text) {
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    document.execCommand("copy");
    document.removeEventListener("copy", supply);
  }

  #focus() {
    this.#area.focus({ preventScroll: true });
  }

  /** SDL cancels the keys that reach it, so the browser's own must not. @param {KeyboardEvent} event */
  #routeKey(event) {
    // Outside a text, Tab leaves for the rest of the page, so that the keyboard is never trapped here.
    if (TextInput.#belongsToBrowser(event) || (event.key === "Tab" && this.#area.inputMode === "none")) {
      event.stopPropagation();
    } else if (event.metaKey && event.key !== "Meta") {
      // macOS reports no release of a key while Cmd is down.
      setTimeout(() => this.#area.dispatchEvent(new KeyboardEvent("keyup", event)));
    }
  }

  /** @param {KeyboardEvent} event */
  static #belongsToBrowser(event) {
    const { key, code } = event;
    if (event.isComposing || key === "Process" || key === "Dead" || /^F\d+$/.test(key)) return true;
    if (key.length === 1 && event.getModifierState("AltGraph")) return true;
    if (key === "Insert") return event.shiftKey;
    if (!event.ctrlKey && !event.metaKey) return false;
    // Windows reports AltGr as Ctrl and Alt.
    if (event.altKey || key === "Tab") return true;
    // Where the layout is not Latin, shortcuts go by the key's position.
    const letter = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
    return key.length === 1 && !TextInput.#appLetters.has(letter);
  }
}
