// Autosave, links, files and exported pages.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { pathToFileURL } from "node:url";

import { App, inRepository, launchChromium, pageFileUrl, pagePath } from "./app.mjs";

const browser = await launchChromium();
const folder = mkdtempSync(join(tmpdir(), "flambdascope-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const frozenLink = pageFileUrl + new URL(readFileSync(inRepository("tests/ui/frozen/version_1.link"), "utf8")).hash;
const markup = 'let s = "</script><!-- <script>alert(1)</script> λ &amp;"';

/** One user's browser, whose tabs share their storage. @type {import("playwright-core").BrowserContext} */
let profile;
/** @type {App} */
let app;
beforeEach(async () => {
  profile = await browser.newContext({ permissions: ["clipboard-read"] });
  app = await App.visit(profile, pageFileUrl);
});
afterEach(async () => {
  await profile.close();
  assert.deepEqual(app.faults, []);
});

/** @param {App} tab @param {string} text */
async function write(tab, text) {
  await tab.retype(text);
  await tab.page.waitForFunction((text) => Object.values(localStorage).join().includes(text), text);
}

/** @param {App} tab */
async function reload(tab) {
  await tab.page.reload();
  return tab.until((state) => state.steps > 0);
}

/** @param {string} item */
async function download(item) {
  const [file] = await Promise.all([app.page.waitForEvent("download"), app.choose(item)]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

test("the page is at most 4,000,000 bytes", () => {
  assert.ok(statSync(pagePath).size <= 4_000_000, `${statSync(pagePath).size} bytes`);
});

test("a reload keeps the text, the width and the step", async () => {
  await app.retype("let mine = 1 + 2");
  await app.open({ width: 32, step: 4 });
  const state = await reload(app);
  assert.deepEqual([state.text, state.width, state.step], ["let mine = 1 + 2", 32, 4]);
});

test("the text outlives a crash of the tab", async () => {
  await write(app, "let mine = 1");
  const other = await App.visit(profile, pageFileUrl);
  const devtools = await profile.newCDPSession(app.page);
  await Promise.all([app.page.waitForEvent("crash"), void devtools.send("Page.crash").catch(() => {})]);
  await other.page.close();
  assert.equal((await (await App.visit(profile, pageFileUrl)).state()).text, "let mine = 1");
});

test("two tabs each keep their own work", async () => {
  await write(app, "let first = 1");
  const second = await App.visit(profile, pageFileUrl);
  await write(second, "let second = 2");
  await app.page.bringToFront();
  assert.equal((await reload(app)).text, "let first = 1");
  await second.page.bringToFront();
  assert.equal((await reload(second)).text, "let second = 2");
});

test("a link opens over the user's work, which Back returns to", async () => {
  await write(app, "let mine = 1");
  await app.page.goto(frozenLink);
  const state = await app.until((state) => state.file === "b.ml");
  assert.deepEqual([state.width, state.rule, state.selection], [32, "fold_constant", "y"]);
  assert.equal((await reload(app)).file, "b.ml");

  await write(app, "let edited = 2");
  assert.equal(app.page.url(), pageFileUrl);
  assert.equal((await reload(app)).text, "let edited = 2");
  await app.page.goBack();
  await app.until((state) => state.text === "let mine = 1");
});

test("a copied link opens the same step in another browser", async () => {
  const { sentence } = await app.open({ files: { "a.ml": markup }, level: 1, step: 3 });
  await app.choose("files.link");
  await app.until((state) => state.notice.length > 0);
  const other = await App.visit(browser, await app.page.evaluate(() => navigator.clipboard.readText()));
  const state = await other.state();
  await other.page.close();
  assert.deepEqual([state.text, state.level, state.step, state.sentence], [markup, 1, 3, sentence]);
});

test("a link that was cut short says so, over the user's own work", async () => {
  await write(app, "let mine = 1");
  const other = await App.visit(profile, frozenLink.slice(0, -20));
  assert.equal((await other.state()).text, "let mine = 1");
  assert.match(await other.page.getByRole("alert").innerText(), /damaged or cut short/);
  await other.screenshot("damaged-link");
});

test("a saved workspace opens through the file chooser", async () => {
  await app.open({ files: { "a.ml": markup }, width: "js" });
  const path = await download("files.workspace");
  await app.open({ files: { "b.ml": "" }, width: 64 });
  const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.page.keyboard.press("ControlOrMeta+o")]);
  await chooser.setFiles(path);
  await app.until((state) => state.text === markup && state.width === "js");
});

test("dropped files open", async () => {
  writeFileSync(join(folder, "one é.ml"), "\ufefflet one = 1\r\n");
  writeFileSync(join(folder, "two.ml"), "let two = 2");
  const data = { items: [], files: [join(folder, "one é.ml"), join(folder, "two.ml")], dragOperationsMask: 1 };
  const devtools = await profile.newCDPSession(app.page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
  }
  const state = await app.until((state) => state.file === "two.ml");
  assert.deepEqual([state.files, state.error], [["one é.ml", "two.ml"], null]);
});

test("a page that the app exports opens offline on its files, and keeps the reader's edits", async () => {
  await app.open({ files: { "a.ml": markup }, width: 32, step: 2 });
  const url = pathToFileURL(await download("files.export")).href;
  const reader = await App.visit(browser, url, { offline: true });
  const state = await reader.state();
  assert.deepEqual([state.text, state.width, state.step], [markup, 32, 2]);
  assert.deepEqual([reader.requests, reader.faults], [[url], []]);
  await reader.retype("let answer = 42");
  assert.equal((await reload(reader)).text, "let answer = 42");
  await reader.page.close();
});

test("a page that the command line exports opens on the first of its lessons", async () => {
  const lessons = ["First", "Second"].map((title) => {
    const path = join(folder, `${title}.ml`);
    writeFileSync(path, `${markup}\n(* @lesson ${title}\n   Some words. *)\n`);
    return path;
  });
  const output = join(folder, "course.html");
  execFileSync(inRepository("build/native/bin/flambdascope"), ["export", ...lessons, "-o", output]);
  const reader = await App.visit(browser, pathToFileURL(output).href, { offline: true });
  const state = await reader.state();
  await reader.page.close();
  assert.deepEqual([state.lesson.title, state.files.length, state.error], ["First", 1, null]);
  assert.ok(state.text.startsWith(markup));
});
