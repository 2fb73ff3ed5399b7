// The system's own Firefox, which Puppeteer can drive and Playwright cannot.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { after, test } from "node:test";

import puppeteer from "puppeteer-core";

import { inRepository, onPath, pageFileUrl } from "./app.mjs";

const executablePath = process.env.FIREFOX ?? onPath("firefox-esr");
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120_000 });
after(() => browser.close());

test("Firefox loads the page, steps, compiles what is typed and keeps it", async () => {
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const state = () => page.evaluate(() => window.flambdascope.state());
  /** @param {(state: AppState) => unknown} wanted */
  async function until(wanted) {
    const deadline = Date.now() + page.getDefaultTimeout();
    for (let seen = await state(); seen.busy || !wanted(seen); seen = await state()) {
      assert.ok(Date.now() < deadline, `Never saw ${wanted}: ${seen.error}`);
    }
  }

  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(pageFileUrl);
  await until((state) => state.steps > 0);
  await page.keyboard.press("ArrowRight");
  await until((state) => state.step > 0);

  const text = "let big = 0x3fffffff + 1";
  await page.keyboard.down("Control");
  await page.keyboard.press("a");
  await page.keyboard.up("Control");
  await page.keyboard.type(text);
  await until((state) => state.text === text);
  const [x, y] = (await state()).widgets.last;
  await page.mouse.click(x + 10, y + 10);
  await until((state) => state.rows.join().includes("1073741824"));
  mkdirSync(inRepository("build/screenshots"), { recursive: true });
  await page.screenshot({ path: `${inRepository("build/screenshots/firefox")}.png` });

  await page.reload();
  await until((state) => state.text === text);
});
