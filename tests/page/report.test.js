// Uses d3report's pages in headless Chromium. The tools must be on the PATH.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { settled } from "./browser.js";
import { assertRedraws, box, clickRevealed, mapOf, picture, sample, withReport, writeMap } from "./support.js";

test("a finding and its marker lead to each other", () => withReport([sample("keep_faulty")], async (page) => {
  await page.fill("#finding-filter", "name-duplicate");
  const row = page.locator(".finding .row").first();
  await assertRedraws(page, "a finding", () => row.click());
  assert.match(await page.textContent(".selected .command code"), /^setviewpos( -?[\d.]+){4,}$/);
  assert.match(await page.textContent(".selected .explanation"), /What to do: \w/);
  await page.click(".selected .command button");
  await page.getByText("Copied").waitFor();

  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".selected").count(), 0);
  await page.click("#statistics-tab");
  await clickRevealed(page);
  assert.equal(await row.getAttribute("aria-expanded"), "true");
  assert.ok(await row.isVisible());
}));

test("the findings are d3lint's, and can be filtered", () => withReport([sample("keep_faulty")], async (page) => {
  const { findings } = JSON.parse(spawnSync("d3lint", [sample("keep_faulty"), "--format", "json"]).stdout).maps[0];
  const listed = () => page.$$eval(".finding .row", (rows) => rows.map((row) => row.firstChild.textContent).sort());
  const messages = (some) => some.map((finding) => finding.message).sort();
  assert.ok(findings.some((finding) => finding.severity === "error"));
  assert.deepEqual(await listed(), messages(findings));
  await assertRedraws(page, "a severity", () => page.uncheck("#severity-error"));
  assert.deepEqual(await listed(), messages(findings.filter((finding) => finding.severity !== "error")));
  await page.fill("#finding-filter", "nothing has this");
  assert.deepEqual(await listed(), []);
}));

test("layers, colourings and the theme change the plan", () => withReport([sample("keep")], async (page) => {
  const first = await picture(page);
  for (const layer of ["names", "portals", "views", "volumes", "light", "player"]) {
    await assertRedraws(page, layer, () => page.click(`#layer-${layer}`));
    await page.click(`#layer-${layer}`);
  }
  assert.equal(await picture(page), first);
  for (const colouring of ["height", "overlap", "cost"])
    await assertRedraws(page, colouring, () => page.selectOption("#colouring", colouring));
  await assertRedraws(page, "dark", () => page.emulateMedia({ colorScheme: "dark" }));
  await assertRedraws(page, "the theme button", () => page.click("#theme"));
}));

const slab = (top) => box([-256, -256, top - 16], [256, 256, top]);
const shelter = () => writeMap("shelter.map", mapOf([slab(0), slab(200)]));

test("a roof hides the floor only when it is switched on and below the cut", () => withReport([shelter()], async (page) => {
  const heightSeen = async () => {
    await clickRevealed(page);
    return (await page.textContent("#card .muted")).split(" ").at(-1);
  };
  assert.equal(await heightSeen(), "0");
  await page.check("#layer-roofs");
  assert.equal(await heightSeen(), "200");
  await page.fill("#cut", "100");
  assert.equal(await heightSeen(), "0");
}));

test("the plan works by keyboard", () => withReport([sample("keep_faulty")], async (page) => {
  await page.focus("#plan");
  for (const key of ["PageDown", "+", "ArrowLeft", "2", "3", "1", "0", "n"])
    await assertRedraws(page, key, () => page.keyboard.press(key));
  assert.equal(await page.locator(".selected").count(), 1);
  await page.press("#findings-tab", "ArrowRight");
  assert.ok(await page.isVisible("#cost"));
}));

test("views, areas and classes lead to the plan", () => withReport([sample("keep")], async (page) => {
  await page.click("#cost-tab");
  await assertRedraws(page, "a view", () => page.locator("#cost .link").first().click());
  assert.match(await page.textContent("#card"), /View 1: .*setviewpos/);
  await assertRedraws(page, "an area", () => page.locator("#cost .link").last().click());
  await page.click("#statistics-tab");
  await assertRedraws(page, "a class", () => page.getByRole("button", { name: "info_player_start", exact: true }).click());
  await page.click("#entity-list .row");
  assert.match(await page.textContent("#card"), /\(info_player_start\)/);
}));

const markup = "</script><img src=x onerror=alert(1)><!--{{data}}";
const mapWithMarkup = () => writeMap("<img src=x onerror=alert(2)>#.map", `${readFileSync(sample("keep"), "utf8")}
{\n"classname" "${markup}"\n"name" "${markup}"\n"origin" "0 0 64"\n"target" "${markup}2"\n}\n`);

test("markup in a map stays text", () => withReport([mapWithMarkup()], async (page) => {
  await page.locator(".finding .row", { hasText: markup }).first().click();
  await clickRevealed(page);
  await page.click("#entities-tab");
  await page.fill("#entity-filter", "onerror");
  await page.click("#entity-list .row");
  assert.ok((await page.textContent("#card")).includes(`${markup} (${markup})`));
  assert.equal(await page.title(), "<img src=x onerror=alert(2)>#.map - d3report");
  assert.equal(await page.locator("img").count(), 0);
}));

test("markup stays text in SVG", () => withReport([mapWithMarkup()], async (page) => {
  assert.equal(await page.locator("img, script, parsererror").count(), 0);
  assert.ok((await page.locator("circle title").allTextContents()).some((title) => title.includes("<img src=x")));
}, { name: "plan.svg" }));

test("the index leads to each map", () => withReport([sample("keep"), mapWithMarkup()], async (page) => {
  assert.equal(await page.locator("img").count(), 0);
  await page.locator("tbody a", { hasText: "onerror" }).click();
  await settled(page);
  assert.equal(await page.textContent("#name"), "<img src=x onerror=alert(2)>#.map");
}));

test("a map with nothing to draw has a page", () => withReport([writeMap("bare.map", 'Version 2\n{\n"classname" "worldspawn"\n}\n')], async (page) => {
  for (const key of ["PageDown", "2", "n", "0"]) await page.keyboard.press(key);
  await settled(page);
  assert.equal(await page.textContent("#verdict"), "No world brushes");
}));
