// Uses the page as a mapper would, from one step to the next.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { settled } from "./browser.js";
import {
  addressOf, answerOf, box, browser, clickRevealed, coloursOf, entity, folder, goTo, mapOf, picture, playerAt, rooflessRoom, sample, walls,
  withReport, writeMap,
} from "./support.js";

const shown = async (page) => ({
  picture: await picture(page),
  ...await page.evaluate(() => ({
    selection: (document.querySelector(".selected .row") ?? document.querySelector("#card:not([hidden]) strong"))?.textContent,
    tab: document.querySelector("[role=tab][aria-selected=true]").textContent,
    view: document.querySelector("[data-view][aria-pressed=true]").textContent,
    cut: document.getElementById("cut-value").value,
  })),
});
const withoutPicture = (state) => ({ ...state, picture: null });

test("a reload, Back and a link show the same selection, tab, view and storey", () => withReport([sample("keep_faulty")], async (page) => {
  await page.locator(".finding .row", { hasText: "hall_torch_west" }).first().click();
  await page.keyboard.press("PageDown");
  await addressOf(page);
  const first = await shown(page);
  assert.notEqual(first.cut, "all");
  await page.click("#entities-tab");
  await page.locator("#entity-list .row", { hasText: "vault_door" }).first().click();
  await page.click("[data-view=side]");
  assert.equal((await addressOf(page)).entity, "vault_door");
  const second = await shown(page), link = page.url();

  await page.reload();
  assert.deepEqual(await shown(page), second);
  const other = await browser.newPage({ viewport: page.viewportSize() });
  await other.goto(link);
  assert.deepEqual(await shown(other), second);
  await other.close();
  for (let steps = 0; steps < 3; steps++) await page.goBack();
  assert.deepEqual(await shown(page), first);
  await goTo(page, "finding=gone&view=nowhere&tab=x&cut=high&at=1,2&colour=x&layers=x");
  assert.deepEqual(withoutPicture(await shown(page)), { picture: null, selection: undefined, tab: "Findings", view: "Top", cut: "all" });
}));

test("the Cost tab has the views and the budget failures of d3cull --survey", async () => {
  const config = writeMap("budgets.toml", "version = 1\n[budgets]\nview-triangles = 100000\nview-batches = 20\nview-lights = 1\n");
  const args = [sample("keep"), "--config", config], { survey, budgets } = answerOf("d3cull", ...args, "--survey");
  await withReport(args, async (page) => {
    await page.click("#cost-tab");
    for (const [measure, views] of Object.entries(survey.worst)) {
      const rows = await page.$$eval(`#most-${measure} tbody tr:has(th)`, (all) =>
        all.map((row) => [...row.querySelectorAll("td")].map((cell) => [Number(cell.textContent.replaceAll(",", "")), Boolean(cell.querySelector(".error"))])));
      assert.deepEqual(rows, views.map((view) => budgets.map((budget) => [view[budget.measure], view[budget.measure] > budget.limit])));
    }
    assert.deepEqual(budgets.map((budget) => budget.over > 0), [false, true, true]);
    assert.deepEqual(await page.$$eval(".budget", (all) => all.map((line) => Number(line.textContent.replaceAll(",", "").match(/by (\d+)/)?.[1] ?? 0))),
      budgets.map((budget) => budget.over));

    const worst = survey.worst.batches[0], { explanation } = answerOf("d3cull", ...args, "--viewpos", worst.setviewpos, "--portals", "--explain");
    await page.locator("#most-batches .link").first().click();
    assert.equal(await page.textContent("#card code"), worst.setviewpos);
    const firstCells = await page.$$eval("#why table", (all) => all.map((table) => Number(table.querySelector("tbody td").textContent.replaceAll(",", ""))));
    assert.deepEqual(firstCells, Object.values(explanation).filter((rows) => rows.length > 0).map(([row]) => (row.saves ?? row).triangles));
    assert.match(await page.textContent("#why"), /through portal \d/);
  });
});

test("a room without a ceiling has its opening drawn, and its rim named", () => withReport([rooflessRoom()], async (page) => {
  await page.click("#verdict");
  assert.match(await page.textContent(".selected .row"), /512 by 512 units .* open above, between world brushes 0, 1, 2 and 3/);
  const { red } = await coloursOf(page, "plan"), scale = Number((await addressOf(page)).at.split(",")[3]);
  for (const pixels of [red.right - red.left, red.bottom - red.top]) assert.ok(Math.abs(pixels / scale - 512) < 16, `${pixels / scale} units are drawn`);
}));

test("a hall of the keep without its ceiling has the same", () => {
  let number = 0;
  const text = readFileSync(sample("keep"), "utf8").replace(/\{\s*brushDef3[^}]*\}\s*\}/g, (brush) => (number++ === 11 ? "" : brush));
  return withReport([writeMap("open_hall.map", text)], async (page) => {
    await page.locator(".finding .row", { hasText: "open above, between world brushes 11, 14, 17 and 18" }).click();
    await page.uncheck("#layer-leaks");
    await page.uncheck("#layer-findings");
    const { red } = await coloursOf(page, "plan"), scale = Number((await addressOf(page)).at.split(",")[3]);
    assert.deepEqual([red.right - red.left, red.bottom - red.top].map((pixels) => 32 * Math.round(pixels / scale / 32)), [640, 384]);
  });
});

test("setviewpos stands in open space, and faces what is selected", async () => {
  const crate = (name, origin, half) => entity({ classname: "func_static", name, model: name, origin }, box(half.map((each) => -each), half));
  const map = writeMap("street.map", mapOf(
    [...walls([0, 0, -128], [768, 768, 256]), box([500, 500, 0], [564, 564, 8], "textures/a"), box([540, 540, 0], [600, 600, 8], "textures/b")],
    playerAt("64 64 8"), crate("street", "384 384 -8", [384, 384, 8]), crate("crate", "48 720 48", [48, 48, 48]), crate("sign", "760 200 180", [8, 32, 16])));
  const ray = (line, ...args) => answerOf("d3cull", map, "--profile", "darkmod", "--ray", "--viewpos", line, ...args).hit;
  await withReport([map, "--profile", "darkmod"], async (page) => {
    const lineOf = async (place) => {
      const line = await page.textContent(`${place} .command code`), below = ray(line, "--angles", "90 0 0");
      assert.ok(Math.abs(below.distance - 68) < 0.2 && below.point[2] >= 0, `${line} is ${below.distance} above ${below.point}`);
      return line;
    };
    for (const name of ["crate", "sign"]) {
      await goTo(page, `entity=${name}`);
      assert.equal(ray(await lineOf("#card")).name, name);
    }
    await page.locator(".finding .row", { hasText: "flicker" }).first().click();
    const { point } = ray(await lineOf(".selected"));
    assert.ok(Math.hypot(point[0] - 552, point[1] - 552, point[2] - 8) < 2, `it faces ${point}`);
  });
});

test("the controls agree with the page after Back and Forward", () => withReport([sample("keep_faulty")], async (page) => {
  const state = async () => [await page.isChecked("#severity-warning"), await page.inputValue("#colouring"), await page.locator(".finding").count(), await picture(page)];
  const before = await state();
  await page.uncheck("#severity-warning");
  await page.selectOption("#colouring", "material");
  const changed = await state();
  assert.ok(changed[2] < before[2]);
  await page.goBack();
  await page.goForward();
  assert.deepEqual(await state(), changed);
  await page.check("#severity-warning");
  await page.selectOption("#colouring", before[1]);
  assert.deepEqual(await state(), before);
}));

/** Floors at 0, 160, 240 and 480, of which the third is small. A light on the lowest has a fault. */
const tower = () => writeMap("tower.map", mapOf(
  [...walls([0, 0, 0], [1024, 1024, 640]), box([0, 0, 144], [900, 1024, 160]), box([0, 0, 232], [80, 80, 240]), box([0, 0, 464], [900, 1024, 480])],
  playerAt("200 200 8"), ...["40 40 250", "300 700 170", "300 300 490"].map((origin, i) => entity({ classname: "path_corner", name: `path_${i}`, origin })),
  entity({ classname: "light", name: "low", origin: "512 512 40", target: "gone" }),
  entity({ classname: "light", name: "middle", origin: "950 512 200", target: "lost" })));

test("Enter and Down go to the first hit, and Page Up to the next storey", () => withReport([tower()], async (page) => {
  for (const [key, word] of [["ArrowDown", "lost"], ["Enter", "gone"]]) {
    await page.keyboard.press("/");
    await page.keyboard.type(word);
    await page.keyboard.press(key);
    assert.match(await page.textContent(".selected .row"), new RegExp(word));
  }
  const cuts = [];
  for (let step = 0; step < 4; step++) {
    await page.keyboard.press("PageUp");
    cuts.push(await page.textContent("#cut-value"));
  }
  assert.deepEqual(cuts, ["232", "312", "552", "all"]);
  await page.fill("#finding-filter", "");
  await page.locator(".finding .row", { hasText: "lost" }).first().click();
  assert.equal(await page.textContent("#cut-value"), "all");
  await page.keyboard.press("PageUp");
  assert.equal(await page.textContent("#cut-value"), "312");
}));

test("a click on a marker that a floor hides takes that floor away", () => withReport([tower(), "--config", writeMap("few.toml", 'version = 1\n[lint]\nselect = ["target-missing"]\n')], async (page) => {
  assert.equal(await page.textContent("#cut-value"), "all");
  await clickRevealed(page);
  assert.match(await page.textContent(".selected .row"), /gone/);
  const cut = Number(await page.textContent("#cut-value"));
  assert.ok(cut >= 40 && cut < 144, `the cut is at ${cut}`);
}));

test("a finding on a high outer wall shows its brush, with the level around it", async () => {
  const hull = walls([-4096, -4096, 0], [4096, 4096, 4096]);
  const house = [box([0, 0, 0], [256, 256, 64]), box([4000, -512, 3000], [4096, 512, 3500]), box([4000, -512, 3000], [4096, 512, 3500])];
  await withReport([writeMap("yard.map", mapOf([...hull, ...house], playerAt("128 128 72")))], async (page) => {
    await page.locator(".finding .row", { hasText: "is a copy" }).first().click();
    const { amber } = await coloursOf(page, "plan"), [x, , , scale] = (await addressOf(page)).at.split(",").map(Number);
    assert.ok(Math.abs((amber.bottom - amber.top) / scale - 1024) < 64, "the brush is not drawn whole");
    assert.ok(x - (await page.locator("#plan").boundingBox()).width / 2 / scale < 0, "the house is out of sight");
  });
});

const strays = (count, keys) => Array.from({ length: count }, (_, i) => entity({ classname: "light", name: `lamp_${i}`, ...keys(i) }));
const room = walls([0, 0, 0], [256, 256, 128]);
const voidMap = (name) => writeMap(name, mapOf(room, playerAt("64 64 8"), ...strays(40, (i) => ({ origin: `${600 + 16 * i} 0 0` }))));

test("forty entities in the void are one group", () => withReport([voidMap("void.map")], async (page) => {
  const leaks = page.locator(".rule", { hasText: "in the void" });
  assert.equal(await leaks.locator(".finding:visible").count(), 1);
  await leaks.getByText("and 39 more like it").click();
  await leaks.locator(".alike .finding .row").first().click();
  assert.match(await page.textContent(".selected .row"), /lamp_1\b/);
  const { red, level } = await coloursOf(page, "plan");
  assert.ok(red.count > 100 && level.count > 2000, "the leak is not shown with the room");
}));

test("the index has the worst map first, totals, and a way back", async () => {
  writeMap("set/a.map", mapOf(room, playerAt("64 64 8")));
  writeMap("set/b.map", mapOf(room, playerAt("64 64 8"), ...strays(2, (i) => ({ origin: `9 9 ${9 + i}`, target: "gone" }))));
  voidMap("set/deep/c #1.map");
  await withReport([join(folder, "set")], async (page) => {
    assert.deepEqual((await page.locator("tbody a").allTextContents()).map((path) => path.split("/").at(-1)), ["c #1.map", "b.map", "a.map"]);
    const column = (place) => page.$$eval(`${place} td:nth-child(3)`, (cells) => cells.reduce((sum, cell) => sum + Number(cell.textContent), 0));
    assert.ok(await column("tbody") >= 40);
    assert.equal(await column("tfoot"), await column("tbody"));
    await page.locator("tbody a").first().click();
    await settled(page);
    await page.click("#index");
    assert.match(await page.textContent("tfoot"), /Total of 3 maps1 leaking/);
  }, { name: "all.html" });
});

test("a header that says Leaks has a finding, even if d3lint is silent", async () => {
  const map = writeMap("quiet/a.map", readFileSync(rooflessRoom(), "utf8"));
  execFileSync("d3lint", [map, "--write-baseline", join(folder, "quiet/known.json")], { stdio: "ignore" });
  for (const [setting, reason] of [['baseline = "known.json"', /baseline/], ['ignore = ["leak"]', /switched off/]]) {
    writeMap("quiet/d3map.toml", `version = 1\n[lint]\n${setting}\n`);
    await withReport([map, "--config", join(folder, "quiet/d3map.toml")], async (page) => {
      await page.getByRole("button", { name: "Leaks", exact: true }).click();
      assert.match(await page.textContent(".selected .row"), /open above/);
      assert.match(await page.textContent(".selected .explanation .warning"), reason);
    });
  }
});

test("a search says what it could not look at, and finds an entity without an origin", () => withReport([writeMap("many.map", mapOf(
  room, playerAt("64 64 8"), entity({ classname: "target_null", name: "placeless" }),
  ...strays(1005, (i) => ({ origin: `${1 + i % 200} ${1 + Math.floor(i / 200)} 9`, target: `gone_${i}` }))))], async (page) => {
  await page.fill("#finding-filter", "gone_1004");
  assert.match(await page.textContent("#finding-list"), /5 more findings of target-missing did not fit on this page/);
  await page.click("#entities-tab");
  await page.fill("#entity-filter", "placeless");
  await page.keyboard.press("Enter");
  assert.match(await page.textContent("#card"), /placeless \(target_null\).*no place of its own/);
}));
