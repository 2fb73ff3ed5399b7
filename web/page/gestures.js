/* exported Gestures */

/** @typedef {{x: number, y: number}} Point */

/** Trackpads and touch screens. SDL is left the mouse and its wheel. */
class Gestures {
  /** A finger that moves fewer pixels than this is tapping. */
  static #slop = 8;
  /** Wheel events no further apart than this come from one device. */
  static #burstMs = 250;

  #page;
  #onChange;
  #trackpadAt = -Infinity;
  #fingers = 0;
  /** @type {"tap" | "drag" | "pan"} */
  #mode = "tap";
  /** @type {Point} */
  #start = { x: 0, y: 0 };
  #last = { x: 0, y: 0, spread: 0 };

  /** @param {HTMLCanvasElement} canvas @param {Page} page @param {() => void} onChange */
  constructor(canvas, page, onChange) {
    this.#page = page;
    this.#onChange = onChange;
    const options = { capture: true, passive: false };
    window.addEventListener("wheel", (event) => this.#wheel(event), options);
    for (const type of /** @type {const} */ (["touchstart", "touchmove", "touchend", "touchcancel"])) {
      window.addEventListener(type, (event) => event.target === canvas && this.#touch(event), options);
    }
  }

  /** A trackpad's pinch is a wheel with Ctrl. Away from a picture, that is the browser's zoom. @param {WheelEvent} event */
  #wheel(event) {
    const isZoom = event.ctrlKey || event.metaKey;
    if (!isZoom && !this.#isTrackpad(event)) return;
    event.stopPropagation();
    if (isZoom && !this.#page.isOverPicture()) return;
    event.preventDefault();
    if (isZoom) {
      this.#page.pinch(Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100));
    } else {
      this.#page.pan(-event.deltaX, -event.deltaY);
    }
    this.#onChange();
  }

  /** No event names its device, but a mouse's wheel turns about one axis in large steps. @param {WheelEvent} event */
  #isTrackpad({ deltaX, deltaY, deltaMode, shiftKey, timeStamp }) {
    const isFine = deltaMode === WheelEvent.DOM_DELTA_PIXEL && !shiftKey && (deltaX !== 0 || Math.abs(deltaY) < 40);
    if (isFine || timeStamp - this.#trackpadAt < Gestures.#burstMs) this.#trackpadAt = timeStamp;
    return this.#trackpadAt === timeStamp;
  }

  /** @param {TouchEvent} event */
  #touch(event) {
    event.stopPropagation();
    if (event.cancelable) event.preventDefault();
    const [first, second = first] = event.touches;
    if (first) {
      const x = (first.clientX + second.clientX) / 2;
      const y = (first.clientY + second.clientY) / 2;
      const spread = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
      if (event.touches.length === this.#fingers) this.#move({ x, y }, spread);
      else this.#regrip({ x, y }, event.touches.length);
      if (this.#mode !== "tap" || event.type === "touchstart") this.#last = { x, y, spread };
    } else {
      if (this.#mode === "tap" && event.type === "touchend") this.#press(this.#start, true);
      this.#press(this.#mode === "drag" ? this.#last : this.#start, false);
    }
    this.#fingers = event.touches.length;
    this.#onChange();
  }

  /** @param {Point} centre @param {number} fingers */
  #regrip(centre, fingers) {
    this.#mode = this.#fingers === 0 && fingers === 1 ? "tap" : "pan";
    if (fingers < this.#fingers) return;
    this.#start = centre;
    this.#press(centre, false);
  }

  /** One finger scrolls what scrolls, and elsewhere drags as a mouse would. @param {Point} centre @param {number} spread */
  #move(centre, spread) {
    if (this.#mode === "tap" && Math.hypot(centre.x - this.#start.x, centre.y - this.#start.y) > Gestures.#slop) {
      this.#mode = this.#page.isOverScrolling() ? "pan" : "drag";
      this.#press(this.#start, this.#mode === "drag");
    }
    if (this.#mode === "drag") this.#press(centre, true);
    if (this.#mode !== "pan") return;
    this.#page.pan(centre.x - this.#last.x, centre.y - this.#last.y);
    if (spread > 0 && this.#last.spread > 0) this.#page.pinch(spread / this.#last.spread);
  }

  /** @param {Point} point @param {boolean} isDown */
  #press({ x, y }, isDown) {
    this.#page.touch(x, y, isDown);
  }
}
