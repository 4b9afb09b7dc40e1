// Checks what the 3D view draws.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { settled } from "./browser.js";
import {
  SMALL, addressOf, answerOf, assertRedraws, box, coloursOf, entity, folder, goTo, inSamples, mapOf, picture, playerAt, rooflessRoom, sample,
  walls, withReport, writeMap,
} from "./support.js";

const hall = walls([0, 0, 0], [512, 512, 256]);
const eyeOf = async (page) => (await addressOf(page)).at.split(",").map(Number);
const isInHall = ([x, y, z]) => [x, y, 2 * z].every((value) => value > 0 && value < 512);

async function showFinding(page, words) {
  await page.keyboard.press("4");
  await page.locator(".finding .row", { hasText: words }).first().click();
  return coloursOf(page, "space");
}

/** The brightness at places given as shares of the width and height. */
const brightnessAt = (page, places) => page.evaluate((all) => {
  const source = document.getElementById("space"), context = new OffscreenCanvas(source.width, source.height).getContext("2d");
  context.drawImage(source, 0, 0);
  return all.map(([x, y]) => Math.max(...context.getImageData(x * source.width, y * source.height, 5, 5).data.filter((_, i) => i % 4 === 1)));
}, places);

test("a room reads without textures, and can be orbited, flown through and cut", () => withReport([writeMap("hall.map", mapOf(hall, playerAt("64 64 8")))], async (page) => {
  await goTo(page, "view=3d&at=40,40,128,45,0,200&layers=player");
  assert.equal((await coloursOf(page, "space")).void.count, 0);
  const shades = (await brightnessAt(page, [[0.5, 0.05], [0.5, 0.93], [0.3, 0.5], [0.7, 0.5]])).sort((a, b) => a - b);
  assert.ok(shades.slice(1).every((shade, i) => shade - shades[i] >= 6), `ceiling, floor and walls are alike: ${shades}`);

  await page.focus("#space");
  await assertRedraws(page, "W", () => page.keyboard.press("w", { delay: 100 }), "space");
  const [x, y, z] = await eyeOf(page);
  assert.ok(x > 40 && Math.abs(x - y) < 0.2 && z === 128, "W does not fly forward");
  await page.mouse.move(300, 250);
  await page.mouse.down();
  await page.mouse.move(200, 250);
  await page.mouse.up();
  const [turnedX, , , yaw] = await eyeOf(page);
  assert.ok(yaw === 75 && turnedX > x, "a drag does not orbit");
  await page.reload();
  await settled(page);
  await page.keyboard.press("ArrowLeft");
  const [reloadedX, , , reloadedYaw] = await eyeOf(page);
  assert.ok(reloadedX === turnedX && reloadedYaw > 75 && reloadedYaw < 120, "a reload loses the eye");

  await page.fill("#cut", "128");
  const { void: above } = await coloursOf(page, "space");
  assert.ok(Math.abs(above.share - 0.5) < 0.03 && above.top === 0, "the cut does not take the upper half away");
}, SMALL));

test("both fighting faces and their overlap are lit, from within the room", () => withReport([writeMap("fight.map", mapOf(
  [...hall, box([200, 500, 32], [260, 512, 96], "textures/a"), box([240, 500, 64], [300, 512, 128], "textures/b")], playerAt("64 64 8")))], async (page) => {
  const { red, amber, blue, void: outside } = await showFinding(page, "flicker");
  assert.ok(red.count > 500 && amber.count > 200 && blue.count > 200 && outside.count === 0);
  assert.ok(blue.left < red.left && red.right < amber.right && amber.top < red.top && red.bottom < blue.bottom, "the overlap is not between the faces");
  assert.ok(isInHall(await eyeOf(page)));
  await page.keyboard.press("v");
  assert.ok((await eyeOf(page))[2] > 256 && (await coloursOf(page, "space")).red.count > 20, "it is not shown from above");
}, SMALL));

test("a leak's opening and its way out are lit", () => withReport([rooflessRoom()], async (page) => {
  const { red, level } = await showFinding(page, "open above");
  assert.ok(red.share > 0.03 && level.share > 0.03, "the opening is not shown with its room");
}, SMALL));

test("the way round a visportal is drawn whole", async () => {
  const portal = box([252, 64, 0], [260, 192, 256], "textures/common/nodraw").replace("common/nodraw", "editor/visportal");
  const map = writeMap("round.map", mapOf([...hall, box([248, 0, 0], [264, 64, 256]), box([248, 192, 0], [264, 400, 256]), portal], playerAt("64 64 8")));
  await withReport([map], async (page) => {
    const { red, amber } = await showFinding(page, "way around"), { width, height } = await page.locator("#space").boundingBox();
    assert.ok(amber.count > 100 && red.count > 300);
    assert.ok(red.left > 0 && red.top > 0 && red.right < width - 1 && red.bottom < height - 1, "the way leaves the picture");
  }, SMALL);
});

test("a costly view is shown from its eye", () => withReport([sample("keep")], async (page) => {
  const { eye, angles } = answerOf("d3cull", sample("keep"), "--survey").survey.worst.triangles[0];
  await page.keyboard.press("4");
  await page.click("#cost-tab");
  await page.locator("#most-triangles .link").first().click();
  assert.deepEqual((await eyeOf(page)).slice(0, 5), [...eye, angles[1], 0]);
  assert.ok((await coloursOf(page, "space")).void.share < 0.001);
}, SMALL));

test("a model is drawn from its file, and as a box from a catalog", async () => {
  const map = writeMap("prop.map", mapOf(hall, playerAt("64 64 8"), entity({ classname: "func_static", name: "cup", model: "models/keep/goblet.obj", origin: "256 256 0" })));
  execFileSync("d3index", ["--game", inSamples("game"), "-o", join(folder, "catalog.json")], { stdio: "ignore" });
  const pictures = [], lit = [];
  for (const args of [[], ["--game", inSamples("game")], ["--catalog", join(folder, "catalog.json")]]) {
    await withReport([map, ...args], async (page) => {
      await goTo(page, "view=3d&at=236,256,10,0,10,20&layers=findings");
      pictures.push(await picture(page, "space"));
      await page.click("#space");
      lit.push(await page.textContent("#card strong"));
    }, SMALL);
  }
  assert.equal(new Set(pictures).size, 3);
  assert.equal(lit[1], "cup (func_static)");
});

test("changes are a list, and a layer on the plan and in 3D", async () => {
  const lamp = (origin) => entity({ classname: "light", name: "lamp", origin });
  const old = writeMap("old.map", mapOf([...hall, box([64, 300, 0], [128, 400, 64], "textures/a")], playerAt("32 32 8"), lamp("256 200 100")));
  const now = writeMap("new.map", mapOf([...hall, box([400, 64, 0], [440, 200, 100], "textures/b")], playerAt("32 32 8"), lamp("256 300 100")));
  const { changes } = JSON.parse(spawnSync("d3diff", [old, now, "--format", "json"]).stdout);
  await withReport([now, "--against", old], async (page) => {
    const verbs = await page.$$eval("#changes .row", (rows) => rows.map((row) => row.textContent.split(" ")[0]).sort());
    assert.deepEqual(verbs, changes.map((change) => change.change ?? change.kind).sort());
    await page.click("#layers summary");
    for (const canvas of ["plan", "space"]) {
      const { red, green, violet } = await coloursOf(page, canvas);
      assert.ok(red.count > 30 && green.count > 30 && violet.count > 10 && red.left < green.left, `the ${canvas} lacks a change`);
      await page.keyboard.press("4");
    }
    await page.locator("#changes .row", { hasText: "removed" }).click();
    assert.ok((await coloursOf(page, "space")).red.count > 1000 && isInHall(await eyeOf(page)));
  }, SMALL);
});

test("without WebGL the plan still works", () => withReport([sample("keep_faulty")], async (page) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function without(kind, ...rest) { return kind === "2d" ? getContext.call(this, kind, ...rest) : null; };
  });
  await page.goto("about:blank");
  await page.goto(`file://${join(folder, "report.html")}#view=3d`);
  await settled(page);
  assert.ok(await page.isVisible("#no-webgl") && !await page.isVisible("#space"));
  assert.ok((await coloursOf(page, "plan")).level.share > 0.02);
  await assertRedraws(page, "a finding", () => page.keyboard.press("n"));
}, SMALL));
