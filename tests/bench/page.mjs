// Measures the page against its speed targets, in Chromium. It fails if one is missed.

import { readFileSync, statSync } from "node:fs";

import { App, inRepository, launchChromium, longChainOfCalls, pageFileUrl, pagePath } from "../browser/app.mjs";

const program = readFileSync(inRepository("tests/bench/forty_lines.ml"), "utf8").trimEnd();

/** @param {string} what @param {number} value @param {number} target @param {string} unit */
function report(what, value, target, unit) {
  const verdict = value <= target ? "ok" : "MISSED";
  const figure = `${value.toFixed(0).padStart(6)} ${unit}`;
  console.log(`${what.padEnd(44)}${figure}${Number.isFinite(target) ? `   target ${target}: ${verdict}` : ""}`);
  if (value > target) process.exitCode = 1;
}

/** @param {number} count @param {(index: number) => Promise<number>} measure */
async function median(count, measure) {
  const samples = [];
  for (let index = 0; index < count; ++index) samples.push(await measure(index));
  return samples.sort((a, b) => a - b)[count >> 1];
}

/** From the start of navigation, in a new tab with no cache. @param {import("playwright-core").Browser} browser */
async function timeFirstExample(browser) {
  const page = await browser.newPage();
  await page.goto(pageFileUrl);
  const ms = await page.evaluate(async () => {
    while (window.flambdascope.state().steps === 0) await new Promise((resolve) => setTimeout(resolve, 10));
    return performance.now();
  });
  await page.close();
  return ms;
}

/** Until it is drawn, which must be without an error. @param {App} app @param {OpenRequest} request */
function timeOpen(app, request) {
  return app.page.evaluate(async (request) => {
    const start = performance.now();
    await window.flambdascope.open(request);
    const ms = performance.now() - start;
    const { error } = window.flambdascope.state();
    if (error) throw new Error(error);
    return ms;
  }, request);
}

/** From a real key press until its program is drawn, with the editor's pause for more typing. @param {App} app */
async function timeEdit(app) {
  const watch = await app.page.evaluateHandle(() => {
    const before = window.flambdascope.state().text;
    const isShown = (/** @type {AppState} */ { text, busy }) => text !== before && !busy;
    const pressed = new Promise((resolve) => addEventListener("keydown", resolve, { once: true, capture: true }));
    const ms = pressed.then(async (event) => {
      while (!isShown(window.flambdascope.state())) await new Promise((resolve) => setTimeout(resolve, 5));
      return performance.now() - event.timeStamp;
    });
    return { ms };
  });
  await app.page.keyboard.press("1");
  return watch.evaluate(({ ms }) => ms);
}

const browser = await launchChromium();
try {
  report("size of the page", statSync(pagePath).size / 1000, 4000, "kB");
  report("first example on screen", await median(5, () => timeFirstExample(browser)), 1000, "ms");

  const app = await App.visit(browser, pageFileUrl);
  await timeOpen(app, { files: { "forty_lines.ml": program } });
  report("first change to a width, 40 lines", await timeOpen(app, { width: 32 }), Infinity, "ms");
  report("change of width, 40 lines", await median(9, (i) => timeOpen(app, { width: i % 2 ? 32 : 64 })), 50, "ms");

  await app.selectAllInEditor();
  await app.page.keyboard.press("ControlOrMeta+End");
  report("edit, 40 lines", await median(7, () => timeEdit(app)), 400, "ms");

  const calls = await timeOpen(app, { files: { "calls.lambda": longChainOfCalls(100_000) } });
  report("100,000 sequential calls, no stack overflow", calls, Infinity, "ms");
} finally {
  await browser.close();
}
