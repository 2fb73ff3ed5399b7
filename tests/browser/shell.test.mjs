// What the page's glue adds to the app: text input, the clipboard, the scripting interface and the worker.

import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";

import { App, launchChromium, longChainOfCalls, pageFileUrl } from "./app.mjs";

const browser = await launchChromium();
after(() => browser.close());

/** @type {App} */
let app;
beforeEach(async () => (app = await App.visit(browser, pageFileUrl)));
afterEach(async () => {
  await app.page.close();
  assert.deepEqual(app.faults, []);
});

// The type of `f6` is 2^64 times the size of its argument, so OCaml's type checker would not come back.
const endless = ["let f0 x = (x, x)", ...[1, 2, 3, 4, 5, 6].map((n) => `let f${n} x = f${n - 1} (f${n - 1} x)`)];

test("open resolves once the files, width, level and step are on screen", async () => {
  const files = { "a.ml": "let twice x = x + x", "b.ml": "let four = A.twice 2" };
  const state = await app.open({ files, width: "js", level: "classic", step: 3 });
  assert.deepEqual(
    [state.files, state.width, state.level, state.step, state.busy, state.error],
    [["a.ml", "b.ml"], "js", "classic", 3, false, null],
  );
});

test("open refuses a wrong request and changes nothing", async () => {
  const request = /** @type {any} */ ({ files: { "a.ml": "" }, width: 16 });
  await assert.rejects(app.open(request), /width must be/);
  assert.equal((await app.state()).file, "example.ml");
});

test("cut and paste go through the system's clipboard", async () => {
  const text = "(* λ → é </script> *)\nlet x = 1\n";
  await app.open({ files: { "a.ml": text } });
  await app.selectAllInEditor();
  await app.page.keyboard.press("ControlOrMeta+x");
  await app.until((state) => state.text === "");

  await app.page.keyboard.press("ControlOrMeta+v");
  const pasted = await app.until((state) => state.text === text);
  assert.deepEqual([pasted.keys, pasted.error], ["steps", null]);

  // The modifier that the paste pressed is up again.
  await app.page.keyboard.press("ArrowRight");
  await app.until((state) => state.step > 0);
});

test("keys and text keep their order, and undo takes an edit back", async () => {
  await app.open({ files: { "a.ml": "" } });
  await app.selectAllInEditor();
  for (const key of ["a", "b", "ArrowLeft", "c", "Enter", "d", "Backspace", "e"]) await app.page.keyboard.press(key);
  await app.until((state) => state.text === "ac\neb");
  await app.page.keyboard.press("ControlOrMeta+z");
  await app.until((state) => state.text === "ac\nb");
});

test("composed text arrives once, when it is committed", async () => {
  await app.open({ files: { "a.ml": "" } });
  await app.selectAllInEditor();
  const devtools = await app.page.context().newCDPSession(app.page);
  await devtools.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await devtools.send("Input.insertText", { text: "é" });
  await app.page.keyboard.type("!");
  assert.equal((await app.until((state) => state.text.endsWith("!"))).text, "é!");
});

test("the browser keeps its own shortcuts", async () => {
  const cancelled = await app.page.evaluateHandle(() => {
    /** @type {KeyboardEvent[]} */
    const events = [];
    window.addEventListener("keydown", (event) => events.push(event), { capture: true });
    return () => events.filter((event) => event.defaultPrevented && event.key !== "Control").map(({ key }) => key);
  });
  await app.page.keyboard.press("Enter");
  await app.page.locator("textarea[inputmode=text]").waitFor();
  for (const key of ["Control+l", "Control+=", "F6", "Control+z", "Tab"]) await app.page.keyboard.press(key);
  assert.deepEqual(await cancelled.evaluate((list) => list().filter((key) => key !== "Enter")), ["z", "Tab"]);
});

test("a type that is too large to check is refused", async () => {
  const { error } = await app.open({ files: { "a.ml": endless.join("\n") } });
  assert.match(error ?? "", /limit of work/);
});

test("a job that never ends gives way to the next", async () => {
  await app.open({ files: { "a.ml": "let () = while true do () done" } });
  await app.page.keyboard.press("ControlOrMeta+Enter");
  await app.poll((state) => state.running);
  await app.frames();
  const replaced = app.page.waitForEvent("worker");
  const state = await app.open({ files: { "b.ml": "let x = 1" } });
  assert.deepEqual([state.file, state.error], ["b.ml", null]);
  await replaced;
});

test("a long chain of calls fits the worker's small stack", async () => {
  const state = await app.open({ files: { "calls.lambda": longChainOfCalls(20_000) } });
  assert.equal(state.error, null);
  assert.ok(state.steps > 20_000);
});

test("a program runs in the worker, before and after", async () => {
  await app.open({ files: { "a.ml": 'let () = Printf.printf "%d %s\\n" max_int (String.make 2 \'x\')' } });
  await app.page.keyboard.press("ControlOrMeta+Enter");
  const { run } = await app.until((state) => state.run);
  assert.deepEqual([run.raw.output, run.simplified.output], Array(2).fill("4611686018427387903 xx\n"));
});

test("nothing is drawn while idle", async () => {
  const frames = await app.page.evaluateHandle(() => {
    const counter = { count: 0 };
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (callback) => (++counter.count, request(callback));
    return counter;
  });
  const takeCount = () => frames.evaluate((counter) => [counter.count, (counter.count = 0)][0]);
  await app.page.keyboard.press("ArrowRight");
  await app.until((state) => state.step > 0);
  assert.ok((await takeCount()) > 0);

  let quiet = false;
  for (let tries = 0; tries < 20 && !quiet; ++tries) {
    await app.page.waitForTimeout(500);
    quiet = (await takeCount()) === 0;
  }
  assert.ok(quiet);
});

test("the canvas follows the window's size, density and theme", async () => {
  const dense = await App.visit(browser, pageFileUrl, { deviceScaleFactor: 2, colorScheme: "dark" });
  const pixels = () => dense.page.$eval("canvas", ({ width, height }) => [width, height]);
  assert.deepEqual(await pixels(), [2560, 1600]);
  assert.equal((await dense.state()).theme, "dark");
  await dense.click("next");
  await dense.until((state) => state.step > 0);
  await dense.screenshot("page-dark-dense");

  await dense.page.setViewportSize({ width: 1000, height: 700 });
  await dense.until(({ widgets }) => widgets.timeline[1] < 700);
  assert.deepEqual(await pixels(), [2000, 1400]);
  await dense.page.emulateMedia({ colorScheme: "light" });
  await dense.until((state) => state.theme === "light");
  await dense.page.close();
});
