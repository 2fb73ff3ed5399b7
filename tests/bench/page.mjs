// Measures the page against its speed targets, in Chromium. It fails if one is missed.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { App, inRepository, launchChromium, longChainOfCalls, pageFileUrl, pagePath } from "../browser/app.mjs";

const program = readFileSync(inRepository("tests/bench/forty_lines.ml"), "utf8").trimEnd();
const stdlibUnits = `list array string bytes buffer map set hashtbl seq format scanf arg camlinternalFormat queue
  filename printexc dynarray`.split(/\s+/);
/** @param {string} unit */
const stdlibSource = (unit) => readFileSync(inRepository(`build/native/lib/flambdascope/stdlib/${unit}.ml`), "utf8");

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

/**
 * From a real key press until its program is drawn, with the editor's pause for more typing.
 * @param {App} app @param {number} index even to type a digit, and odd to take it back
 */
async function timeEdit(app, index) {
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
  await app.page.keyboard.press(index % 2 === 0 ? "1" : "Backspace");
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

/** The text must end in a number. @param {App} app @param {string} name @param {string} text */
async function startEditing(app, name, text) {
  await timeOpen(app, { files: { [name]: text }, width: 64, level: 3 });
  await app.selectAllInEditor();
  await app.page.keyboard.press("ControlOrMeta+End");
}

/** From the click that switches a rule until the new trace is drawn. The menu is open. @param {App} app @param {string} widget */
async function timeRuleChange(app, widget) {
  const watch = await app.page.evaluateHandle(() => {
    const released = new Promise((resolve) => addEventListener("mouseup", resolve, { once: true, capture: true }));
    const { steps } = window.flambdascope.state();
    const isShown = (/** @type {AppState} */ state) => state.steps !== steps && !state.busy;
    const ms = released.then(async (event) => {
      while (!isShown(window.flambdascope.state())) await new Promise((resolve) => setTimeout(resolve, 2));
      return performance.now() - event.timeStamp;
    });
    return { ms };
  });
  await app.click(widget);
  return watch.evaluate(({ ms }) => ms);
}

/** @param {App} app */
async function timeOptions(app) {
  await timeOpen(app, { files: { "forty_lines.ml": program } });
  report("first change to a width, 40 lines", await timeOpen(app, { width: 32 }), 300, "ms");
  report("change of width, 40 lines", await median(9, (i) => timeOpen(app, { width: i % 2 ? 32 : 64 })), 50, "ms");
  report("change of level, 40 lines", await median(9, (i) => timeOpen(app, { level: i % 2 ? 2 : 3 })), 50, "ms");
  await app.click("rules");
  await app.page.mouse.move((await app.centreOf("rules"))[0], 300);
  for (await app.frames(); !(await app.state()).widgets["rule.unbox_parameter"]; await app.frames()) {
    await app.page.mouse.wheel(0, 120);
  }
  await app.page.mouse.wheel(0, 120);
  await app.frames();
  report("change of rule, 40 lines", await median(8, () => timeRuleChange(app, "rule.unbox_parameter")), 50, "ms");
  await app.page.keyboard.press("Escape");
}

/** Converting and simplifying, traced, as the page always does. @param {App} app */
async function compareWithNative(app) {
  const folder = mkdtempSync(join(tmpdir(), "flambdascope-"));
  const command = (/** @type {string[]} */ ...words) =>
    execFileSync(inRepository("build/native/bin/flambdascope"), words, { cwd: folder, stdio: "pipe", maxBuffer: 2 ** 28 });
  let native = 0;
  let page = 0;
  for (const unit of stdlibUnits) {
    writeFileSync(join(folder, `u_${unit}.ml`), stdlibSource(unit));
    const lambda = command("show", "--stage", "lambda", `u_${unit}.ml`).toString();
    writeFileSync(join(folder, "u.lambda"), lambda);
    native += await median(3, async () => {
      command("trace", "u.lambda", "--step", "0", "--stats", "stats.json");
      const { ms } = JSON.parse(readFileSync(join(folder, "stats.json"), "utf8"));
      return ms.convert + ms.simplify;
    });
    page += await median(3, async (index) => {
      await timeOpen(app, { files: { "u.lambda": lambda + "\n".repeat(index) }, width: 64, level: 3 });
      return (await app.state()).compile_ms;
    });
  }
  rmSync(folder, { recursive: true });
  report("17 Stdlib units, traced: native", native, Infinity, "ms");
  report("17 Stdlib units, traced: in the page", page, Infinity, "ms");
  report("  over native", page / native, 2, "  ");
}

/** Of the pages' processes, after collecting garbage. Linux only. @param {import("playwright-core").Browser} browser @param {App} app */
async function residentMegabytes(browser, app) {
  await app.page.evaluate("gc()");
  for (const worker of app.page.workers()) await worker.evaluate("gc()");
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const kilobytes = (/** @type {number} */ id) => Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  return processInfo.reduce((sum, { type, id }) => sum + (type === "renderer" ? kilobytes(id) / 1024 : 0), 0);
}

/** @param {import("playwright-core").Browser} browser @param {App} app */
async function editAtLength(browser, app) {
  await startEditing(app, "forty_lines.ml", program);
  report("edit, 40 lines", await median(100, (i) => timeEdit(app, i)), 200, "ms");
  const early = await residentMegabytes(browser, app);
  for (let index = 100; index < 500; ++index) await timeEdit(app, index);
  const late = await residentMegabytes(browser, app);
  report("memory after 100 edits", early, Infinity, "MB");
  report("memory after 500 edits", late, Math.round(early * 1.1), "MB");
}

/** Gives a function for the longest task since it was last called, or 0 if none reached 50 ms. @param {App} app */
async function watchStalls(app) {
  const stalls = await app.page.evaluateHandle(() => {
    /** @type {number[]} */
    const durations = [];
    const observer = new PerformanceObserver((list) => durations.push(...list.getEntries().map((task) => task.duration)));
    observer.observe({ type: "longtask" });
    return durations;
  });
  return () => stalls.evaluate((durations) => Math.max(0, ...durations.splice(0)));
}

const browser = await launchChromium(["--js-flags=--expose-gc"]);
try {
  report("size of the page", statSync(pagePath).size / 1000, 4000, "kB");
  report("first example on screen", await median(5, () => timeFirstExample(browser)), 700, "ms");

  const app = await App.visit(browser, pageFileUrl);
  const longestStall = await watchStalls(app);
  await timeOptions(app);
  await editAtLength(browser, app);
  await startEditing(app, "lists.ml", `${stdlibSource("list")}let last = 1`);
  report("edit, 600 lines", await median(8, (i) => timeEdit(app, i)), 700, "ms");
  report("longest stall in all that (0 if under 50 ms)", await longestStall(), 50, "ms");
  await compareWithNative(app);
  report("longest stall on those units", await longestStall(), 50, "ms");

  const calls = await timeOpen(app, { files: { "calls.lambda": longChainOfCalls(100_000) } });
  report("100,000 sequential calls, no stack overflow", calls, Infinity, "ms");

  await timeSeeks(app, "formats.ml", stdlibSource("camlinternalFormat"));
  await timeSeeks(app, "many.lambda", manyFunctions());
  const tests = Array.from({ length: 1000 }, (_, index) => `if g ${index} then g 0 |> ignore;`).join("\n");
  await timeSeeks(app, "branches.ml", `let f g =\n${tests} ()`);
  report("longest stall on the large traces", await longestStall(), 50, "ms");
} finally {
  await browser.close();
}
