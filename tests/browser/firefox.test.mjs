// The system's own Firefox, driven through WebDriver BiDi.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { App, launchFirefox, pageFileUrl } from "./app.mjs";

const browser = await launchFirefox();
after(() => browser.close());

test("Firefox loads the page, steps, compiles what is typed and keeps it", async () => {
  const app = await App.visit(browser, pageFileUrl);
  await app.page.keyboard.press("ArrowRight");
  await app.until((state) => state.step > 0);

  await app.retype("let big = 0x3fffffff + 1");
  await app.click("last");
  await app.until((state) => state.rows.join().includes("1073741824"));
  await app.screenshot("firefox");

  await app.page.waitForFunction(() => Object.values(localStorage).join().includes("0x3fffffff + 1"));
  await app.page.reload();
  await app.until((state) => state.text === "let big = 0x3fffffff + 1");
  assert.deepEqual(app.faults, []);
});
