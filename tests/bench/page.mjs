// Measures the page against its speed targets, in Chromium. It fails if one is missed.

import { readFileSync, statSync } from "node:fs";

import { App, inRepository, launchChromium, longChainOfCalls, pageFileUrl, pagePath } from "../browser/app.mjs";

const program = readFileSync(inRepository("tests/bench/forty_lines.ml"), "utf8").trimEnd();

/** @param {string} what @param {number} value @param {number} target @param {string} unit */
function report(what, value, target, unit) {
  const verdict = value <= target ? "ok" : "MISSED";
  const figure = `${value.toFixed(value < 20 ? 1 : 0).padStart(6)} ${unit}`;
  console.log(`${what.padEnd(52)}${figure}${Number.isFinite(target) ? `   target ${target}: ${verdict}` : ""}`);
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

/** 500 functions that each make 400 calls, as Lambda. Their trace has over a million steps. */
function manyFunctions() {
  const numbers = (/** @type {number} */ count) => Array.from({ length: count }, (_, index) => index + 1);
  const calls = (/** @type {number} */ n) => numbers(400).map((index) => `(apply g/${2 * n} ${index})`);
  const lets = numbers(500).map((n) => `f${n}/${2 * n - 1} = (function (g/${2 * n}) (seq ${calls(n).join(" ")}))`);
  return `(unit Many "many.ml" 0 (imports)\n(let ${lets.join("\n")} in (makeblock 0)))`;
}

/** Seeks all over a program's trace. @param {App} app @param {string} name @param {string} text */
async function timeSeeks(app, name, text) {
  const { steps, error } = await app.open({ files: { [name]: text } });
  if (error) throw new Error(error);
  const seeks = [];
  const frames = [];
  for (let index = 1; index <= 40; ++index) {
    seeks.push((await app.open({ step: Math.floor(((index * 0.618) % 1) * steps) })).slowest_frame_ms);
    await app.page.mouse.move(5, 5 + (index % 2));
    await app.page.waitForTimeout(50);
    frames.push((await app.state()).frame_ms);
  }
  report(`${name}, ${steps} steps: slowest seek`, Math.max(...seeks), 16, "ms");
  report(`${name}: slowest frame at rest`, Math.max(...frames), 4, "ms");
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

  const format = inRepository("build/native/lib/flambdascope/stdlib/camlinternalFormat.ml");
  await timeSeeks(app, "formats.ml", readFileSync(format, "utf8"));
  await timeSeeks(app, "many.lambda", manyFunctions());
  const tests = Array.from({ length: 1000 }, (_, index) => `if g ${index} then g 0 |> ignore;`).join("\n");
  await timeSeeks(app, "branches.ml", `let f g =\n${tests} ()`);
} finally {
  await browser.close();
}
