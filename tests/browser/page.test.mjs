// What a first visit does, once from a file and once over HTTP.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import { serve } from "../../web/serve.mjs";
import { App, launchChromium, pageFileUrl, pagePath } from "./app.mjs";

const browser = await launchChromium();
const { server, url: httpUrl } = await serve(pagePath, 0);
after(() => Promise.all([browser.close(), server.close()]));

/** @param {AppState} state @param {string} text */
const showsInTree = (state, text) => state.rows.some((/** @type {string} */ row) => row.includes(text));

for (const [name, url] of Object.entries({ file: pageFileUrl, http: httpUrl })) {
  describe(`the page, by ${name}`, () => {
    /** @type {App} */
    let app;
    before(async () => (app = await App.visit(browser, url)));
    after(() => app.page.close());

    test("opens on a compiled example", async () => {
      const state = await app.state();
      assert.deepEqual([state.file, state.step, state.width, state.error], ["example.ml", 0, 64, null]);
      assert.ok(state.changes.length > 0 && state.sentence.length > 0);
      assert.ok(await app.page.locator("#notice").isHidden());
      await app.screenshot(`page-${name}`);
    });

    test("steps with the arrow keys and the buttons", async () => {
      await app.page.keyboard.press("ArrowRight");
      const first = await app.until((state) => state.step > 0);
      await app.click("next");
      await app.until((state) => state.step > first.step);
      await app.page.keyboard.press("ArrowLeft");
      const back = await app.until((state) => state.step === first.step);
      assert.equal(back.sentence, first.sentence);
    });

    test("compiles what is typed, and walks through every phase", async () => {
      await app.retype("let big = 0x3fffffff + 1");
      await app.page.keyboard.press("Escape");
      await app.page.keyboard.press("Home");
      let state = await app.until((state) => state.keys === "steps" && state.step === 0);
      const phases = new Set();
      while (state.phase !== "up") {
        phases.add(state.phase);
        const { step } = state;
        await app.page.keyboard.press("ArrowRight");
        state = await app.until((state) => state.step > step);
      }
      assert.ok(phases.has("convert") && phases.has("down"), [...phases].join());
    });

    test("folds 0x3fffffff + 1 by the chosen width", async () => {
      await app.page.keyboard.press("End");
      const wide = await app.until((state) => showsInTree(state, "1073741824"));
      assert.ok(!showsInTree(wide, "-1073741824"));

      await app.click("width.32");
      await app.until((state) => state.width === 32);
      await app.page.keyboard.press("End");
      await app.until((state) => showsInTree(state, "-1073741824"));
    });

    test("shows a type error at its place, and recovers", async () => {
      const broken = await app.retype('let x = 1 + "one"');
      assert.match(broken.error ?? "", /^File "example.ml", line 1, characters 12-17:.*type.*string.*int/s);
      await app.screenshot(`error-${name}`);

      for (const key of [...Array(5).fill("Backspace"), "4", "1"]) await app.page.keyboard.press(key);
      const mended = await app.until((state) => state.text === "let x = 1 + 41");
      assert.equal(mended.error, null);
      await app.click("last");
      await app.until((state) => showsInTree(state, "42"));
    });

    test("has fetched nothing but itself, and raised no error", () => {
      assert.deepEqual(app.requests, [url]);
      assert.deepEqual(app.faults, []);
    });
  });
}
