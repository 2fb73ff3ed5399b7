// What people expect of any page: gestures, foreign keyboards, frames, screen readers, and getting over faults.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, afterEach, test } from "node:test";

import { App, launchChromium, pageFileUrl, pagePath } from "./app.mjs";

const browser = await launchChromium(["--enable-unsafe-swiftshader"]);
after(() => browser.close());

/** @type {App} */
let app;
afterEach(async () => {
  await app.page.close();
  assert.deepEqual(app.faults, []);
});

/** Serves on loopback until the test ends. @param {import("node:test").TestContext} t @param {import("node:http").RequestListener} answer */
async function listen(t, answer) {
  const server = createServer(answer);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}

const devtools = () => app.page.context().newCDPSession(app.page);

async function startEditing() {
  await app.open({ files: { "a.ml": "" } });
  await app.selectAllInEditor();
}

const manyLines = Array.from({ length: 60 }, (_, line) => `let v${line} = print_int ${line}`).join("\n");

test("AltGr types, both ways that Windows reports it", async () => {
  app = await App.visit(browser, pageFileUrl);
  await startEditing();
  const input = await devtools();
  const [alt, control] = [1, 2];
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Control", code: "ControlLeft", windowsVirtualKeyCode: 17, modifiers: control });
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "AltGraph", code: "AltRight", windowsVirtualKeyCode: 18, modifiers: control | alt });
  for (const [key, code] of [["@", "KeyQ"], ["[", "Digit8"], ["|", "IntlBackslash"]]) {
    await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code, modifiers: control | alt });
    await input.send("Input.dispatchKeyEvent", { type: "char", key, code, text: key });
    await input.send("Input.dispatchKeyEvent", { type: "keyUp", key, code, modifiers: control | alt });
  }
  await app.until((state) => state.text === "@[|");

  // Now as a modifier of its own, on a key that would undo if it were taken for Ctrl.
  await input.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Control", code: "ControlLeft", windowsVirtualKeyCode: 17, modifiers: control });
  await app.page.locator("textarea").evaluate((area) => {
    const key = { key: "<", code: "KeyZ", keyCode: 90, modifierAltGraph: true, bubbles: true };
    for (const type of ["keydown", "keyup"]) area.dispatchEvent(new KeyboardEvent(type, key));
  });
  await app.page.keyboard.insertText("<");
  assert.equal((await app.until((state) => state.text.endsWith("<"))).text, "@[|<");
});

test("Cmd does on macOS what Ctrl does elsewhere", async () => {
  const mac = await browser.newContext();
  await mac.addInitScript(() => Object.defineProperty(navigator, "platform", { value: "MacIntel" }));
  app = await App.visit(mac, pageFileUrl);
  await app.open({ files: { "a.ml": "let x = 1" } });
  await app.page.keyboard.press("Meta+a");
  await app.page.keyboard.type("y");
  await app.until((state) => state.text === "y");
  await app.page.keyboard.press("Meta+z");
  await app.until((state) => state.text === "let x = 1");
});

test("a trackpad pans a picture and pinches it; elsewhere a pinch is the browser's zoom", async () => {
  app = await App.visit(browser, pageFileUrl);
  const { graph } = await app.open({ files: { "a.ml": manyLines }, step: 100_000 });
  /** Gives whether the page took it. @param {{deltaX?: number, deltaY: number, ctrlKey?: boolean}} init */
  const wheel = (init) =>
    app.page.$eval("canvas", (canvas, init) => !canvas.dispatchEvent(new WheelEvent("wheel", { ...init, bubbles: true, cancelable: true })), init);

  await app.hover("graph");
  const before = await app.picture("graph");
  assert.ok(await wheel({ deltaX: 25, deltaY: 35 }));
  while ((await app.picture("graph")).equals(before)) await app.frames();
  assert.equal((await app.state()).graph.zoom, graph.zoom);
  assert.ok(await wheel({ deltaY: -10, ctrlKey: true }));
  await app.until((state) => state.graph.zoom > graph.zoom);

  await app.hover("editor");
  assert.ok(!(await wheel({ deltaY: -10, ctrlKey: true })));
});

test("fingers tap, scroll and pinch", async () => {
  app = await App.visit(browser, pageFileUrl, { hasTouch: true });
  const input = await devtools();
  /** @param {number[][][]} moments the fingers' places at each */
  async function gesture(...moments) {
    for (const [index, places] of moments.entries()) {
      const touchPoints = places.map(([x, y], id) => ({ x, y, id }));
      await input.send("Input.dispatchTouchEvent", { type: index === 0 ? "touchStart" : "touchMove", touchPoints });
      await app.frames();
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  await app.open({ files: { "a.ml": manyLines } });
  await gesture([await app.centreOf("last")]);
  await app.until((state) => state.step > 0);
  await app.settledPicture();

  const [x, y] = await app.centreOf("row.5");
  await gesture([[x, y]], [[x, y + 40]], [[x, y + 90]]);
  await app.settledPicture();
  const { rows, graph } = await app.state();
  await gesture([[x, y]], [[x, y - 40]], [[x, y - 90]]);
  assert.equal((await app.until((state) => state.rows[0] !== rows[0])).selection, "");

  const [left, top] = await app.centreOf("graph");
  await gesture(...[20, 30, 40].map((reach) => [[left - reach, top], [left + reach, top]]));
  await app.until((state) => Math.abs(state.graph.zoom / graph.zoom - 2) < 0.01);
});

test("the picture comes back after WebGL is lost", async () => {
  app = await App.visit(browser, pageFileUrl);
  const before = await app.settledPicture();
  const control = await app.page.evaluateHandle(
    () => /** @type {WEBGL_lose_context} */ (document.querySelector("canvas")?.getContext("webgl")?.getExtension("WEBGL_lose_context")),
  );
  await control.evaluate((webgl) => webgl.loseContext());
  await app.page.getByText("paused this page's graphics").waitFor();
  await control.evaluate((webgl) => webgl.restoreContext());
  await app.page.locator("#notice").waitFor({ state: "hidden" });
  assert.ok((await app.settledPicture()).equals(before));
});

test("a worker that has died without a word is replaced", async () => {
  app = await App.visit(browser, pageFileUrl);
  const [worker] = app.page.workers();
  await Promise.all([worker.waitForEvent("close"), worker.evaluate(() => void setTimeout(() => self.close()))]);
  const state = await app.open({ files: { "a.ml": "let x = 1" } });
  assert.deepEqual([state.file, state.error], ["a.ml", null]);
});

test("a worker that cannot start is reported", async () => {
  app = new App(await browser.newPage());
  await app.page.addInitScript(() => {
    const broken = URL.createObjectURL(new Blob(["throw new Error('broken')"]));
    URL.createObjectURL = () => broken;
  });
  await app.page.goto(pageFileUrl);
  await app.page.waitForFunction(() => window.flambdascope.state().error, null, { timeout: 90_000 });
  assert.match((await app.state()).error ?? "", /could not start/);
  // Each replacement throws too, for as long as the page is open.
  await app.page.close();
  app.faults = app.faults.filter((fault) => fault !== "broken");
});

test("a screen reader hears each step's sentence, and errors", async () => {
  app = await App.visit(browser, pageFileUrl);
  const spoken = () => app.page.locator("[aria-live=polite]").textContent();
  await app.open({ files: { "a.ml": "let x = 1 + 2" } });
  await app.page.keyboard.press("ArrowRight");
  const { sentence } = await app.until((state) => state.step > 0);
  assert.equal(await spoken(), sentence);
  const { error } = await app.open({ files: { "a.ml": "let x = " } });
  assert.equal(await spoken(), error);
});

test("the full screen button fills the screen", async () => {
  app = await App.visit(browser, pageFileUrl);
  await app.click("full_screen");
  await app.page.waitForFunction(() => document.fullscreenElement);
});

test("a bar shows how much of the page has arrived", async (t) => {
  const bytes = readFileSync(pagePath);
  const half = Math.floor(bytes.length / 2);
  let finish = () => {};
  const url = await listen(t, (_, response) => {
    response.writeHead(200, { "Content-Type": "text/html" }).write(bytes.subarray(0, half));
    finish = () => void response.end(bytes.subarray(half));
  });
  app = new App(await browser.newPage());
  await app.page.goto(url, { waitUntil: "commit" });
  await app.page.waitForFunction(() => (document.querySelector("progress")?.position ?? 0) > 0.35);
  assert.ok(await app.page.getByRole("progressbar").isVisible());
  assert.ok((await app.page.$eval("progress", (bar) => bar.position)) < 0.65);
  finish();
  await app.page.locator("#notice").waitFor({ state: "hidden" });
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  test(`in an iframe ${sandbox} it works, and neither takes nor traps the focus`, async (t) => {
    const url = await listen(t, (request, response) => {
      const host = `<input id="before" autofocus><iframe src="/app" ${sandbox} width="1100" height="650"></iframe><input id="after">`;
      response.writeHead(200, { "Content-Type": "text/html" }).end(request.url === "/app" ? readFileSync(pagePath) : host);
    });
    app = new App(await browser.newPage());
    await app.page.goto(url);
    const frame = app.page.frames()[1];
    await frame.waitForFunction(() => window.flambdascope.state().steps > 0);
    assert.equal(await app.page.evaluate(() => document.activeElement?.id), "before");

    await frame.evaluate(() => window.flambdascope.open({ files: { "a.ml": "let x = 1" } }));
    await app.page.keyboard.press("Tab");
    await frame.waitForFunction(() => document.hasFocus() && document.activeElement?.id === "text-input");
    await app.page.keyboard.press("ArrowRight");
    await frame.waitForFunction(() => window.flambdascope.state().step > 0);
    await app.page.keyboard.press("Tab");
    await app.page.waitForFunction(() => document.activeElement?.id === "after");
    if (!sandbox) return;

    await frame.locator("textarea").focus();
    await app.page.keyboard.press("Enter");
    await app.page.keyboard.type(" ");
    await frame.getByRole("alert").getByText("not being autosaved").waitFor();
  });
}
