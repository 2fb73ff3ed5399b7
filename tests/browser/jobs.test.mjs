// Three questions that people bring, answered by keys and clicks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import { App, inRepository, launchChromium, pageFileUrl } from "./app.mjs";

const browser = await launchChromium();
const app = await App.visit(browser, pageFileUrl);
after(() => browser.close());

/** @param {string} name */
const openProgram = (name) =>
  app.open({ files: { [name]: readFileSync(inRepository(`tests/programs/${name}`), "utf8") }, width: 64 });

/** @param {string[] | undefined} lines @param {string} text */
const says = (lines, text) => lines?.some((line) => line.includes(text));

/** @param {string} widget */
async function clickWhenShown(widget) {
  await app.until((state) => state.widgets[widget]);
  await app.click(widget);
}

test("why does list_closure.ml allocate?", async () => {
  await openProgram("list_closure.ml");
  await clickWhenShown("mark.8");
  await app.until((state) => says(state.report, "the loop of `List.fold_left`"));
  await clickWhenShown("reason.0");
  await app.until((state) => state.rule === "enter_loop");
  await app.screenshot("job-explain");
});

test("which fact is lost at a join?", async () => {
  await app.open({ files: { "join.ml": "let f c n =\n  let r = if c then 3 else n in\n  r + 1" } });
  await app.page.keyboard.type("j");
  const state = await app.until((state) => state.rule === "join_uses" && state.join?.length > 0);
  assert.match(state.join[0], /^lost r: .*= 3.* → int$/);
  await app.screenshot("job-join");
});

test("where does width_2.ml first differ between 64 and 32 bits?", async () => {
  await openProgram("width_2.ml");
  await clickWhenShown("compare");
  await app.until((state) => says(state.compare, "The two runs give different output"));
  await app.screenshot("job-compare");
  await clickWhenShown("left.parting");
  const state = await app.until((state) => state.line === 8);
  assert.match(state.sentence, /4611686018427387903/);
});
