// Opens the built page in Chromium and drives it as a person would, with keys and clicks.

import { execFileSync } from "node:child_process";
import { fileURLToPath, pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

/** @param {string} path from the top of the repository */
export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const pagePath = inRepository("build/web/flambdascope.html");
export const pageFileUrl = pathToFileURL(pagePath).href;

/** @param {string} command */
export const onPath = (command) => execFileSync("sh", ["-c", `command -v ${command}`], { encoding: "utf8" }).trim();

/** @param {string[]} args */
export function launchChromium(args = []) {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath("chromium"), args });
}

/** A function that calls an unknown one `count` times in a row, as Lambda. @param {number} count */
export function longChainOfCalls(count) {
  const calls = Array.from({ length: count }, (_, index) => `(apply g/2 ${index})`).join("\n");
  return `(unit Calls "calls.ml" 1 (imports)\n(let f/1 = (function (g/2) (seq\n${calls})) in (makeblock 0 f/1)))`;
}

export class App {
  /** Uncaught exceptions and console errors. @type {string[]} */
  faults = [];
  /** Everything that the page fetched from outside itself. @type {string[]} */
  requests = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.faults.push(message.text()));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || this.requests.push(request.url()));
  }

  /**
   * @param {import("playwright-core").Browser | import("playwright-core").BrowserContext} browser
   * @param {string} url
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  static async visit(browser, url, options = {}) {
    const app = new App(await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options }));
    await app.page.goto(url);
    await app.until((state) => state.steps > 0);
    return app;
  }

  state() {
    return this.page.evaluate(() => window.flambdascope.state());
  }

  /** @param {OpenRequest} request */
  async open(request) {
    await this.page.evaluate((request) => window.flambdascope.open(request), request);
    return this.state();
  }

  /** Waits until the app is idle in a state that satisfies `wanted`. @param {(state: AppState) => unknown} wanted */
  until(wanted) {
    return this.poll((state) => !state.busy && wanted(state));
  }

  /** @param {(state: AppState) => unknown} wanted */
  async poll(wanted) {
    const deadline = Date.now() + 60_000;
    for (;;) {
      const state = await this.state();
      if (wanted(state)) return state;
      if (Date.now() > deadline || this.faults.length > 0) {
        const seen = JSON.stringify({ ...state, widgets: undefined, faults: this.faults }, null, 1);
        throw new Error(`Never saw ${wanted}\nLast saw ${seen.slice(0, 4000)}`);
      }
      await this.page.waitForTimeout(20);
    }
  }

  /** @param {string} widget its name in `state().widgets` */
  async centreOf(widget) {
    const [x, y, width, height] = (await this.poll((state) => state.widgets[widget])).widgets[widget];
    return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
  }

  /** @param {string} widget */
  async click(widget) {
    await this.page.mouse.click(...(await this.centreOf(widget)));
  }

  /** @param {string} widget */
  async hover(widget) {
    await this.page.mouse.move(...(await this.centreOf(widget)));
    await this.frames();
  }

  /** @param {string} item of the File menu */
  async choose(item) {
    await this.click("files");
    await this.frames();
    await this.click(item);
  }

  /** Waits for as many frames as the app takes to act on an event. */
  frames() {
    return this.page.evaluate(async () => {
      for (let frame = 0; frame < 6; ++frame) await new Promise(requestAnimationFrame);
    });
  }

  /** @param {string} widget */
  async picture(widget) {
    const [x, y, width, height] = (await this.state()).widgets[widget];
    return this.page.screenshot({ clip: { x, y, width, height } });
  }

  /** The whole page, once it holds still. */
  async settledPicture() {
    for (let before; ; ) {
      await this.frames();
      const picture = await this.page.screenshot();
      if (before?.equals(picture)) return picture;
      before = picture;
    }
  }

  async selectAllInEditor() {
    await this.click("editor");
    await this.poll((state) => state.keys === "editor");
    await this.page.keyboard.press("ControlOrMeta+a");
  }

  /** Replaces the editor's text, a key at a time. @param {string} text */
  async retype(text) {
    await this.selectAllInEditor();
    await this.page.keyboard.type(text);
    return this.until((state) => state.text === text);
  }

  /** @param {string} name */
  screenshot(name) {
    return this.page.screenshot({ path: inRepository(`build/screenshots/${name}.png`) });
  }
}
