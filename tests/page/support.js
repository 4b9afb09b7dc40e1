// What the page's tests share: small maps, reports of them in a browser, and looks at what is drawn.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";
import { launch, openPage, settled } from "./browser.js";

export const inSamples = (path) => fileURLToPath(new URL(`../../samples/${path}`, import.meta.url));
export const sample = (name) => inSamples(`maps/${name}.map`);
export const folder = mkdtempSync(join(tmpdir(), "d3report-"));
export const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function writeMap(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function box(min, max, material = "textures/stone") {
  const planes = [0, 1, 2].flatMap((axis) => [1, -1].map((sign) => [...[0, 0, 0].with(axis, sign), sign > 0 ? -max[axis] : min[axis]]));
  return `{\nbrushDef3\n{\n${planes.map((plane) => `( ${plane.join(" ")} ) ( ( 1 0 0 ) ( 0 1 0 ) ) "${material}" 0 0 0\n`).join("")}}\n}\n`;
}

/** The brushes around a box, at -X, +X, -Y, +Y, -Z and +Z. */
export const walls = (min, max) => [0, 1, 2].flatMap((axis) =>
  [box(min.with(axis, min[axis] - 16), max.with(axis, min[axis])), box(min.with(axis, max[axis]), max.with(axis, max[axis] + 16))]);
export const entity = (keys, ...brushes) => `{\n${Object.entries(keys).map(([key, value]) => `"${key}" "${value}"\n`).join("")}${brushes.join("")}}\n`;
export const playerAt = (origin) => entity({ classname: "info_player_start", name: "start", origin });
export const mapOf = (brushes, ...entities) => `Version 2\n${entity({ classname: "worldspawn" }, ...brushes)}${entities.join("")}`;

/** What a tool says of its first map. */
export const answerOf = (tool, ...args) => JSON.parse(spawnSync(tool, [...args, "--format", "json"]).stdout).maps[0];

/** Runs `use` on the report that the arguments give, and fails if the browser had anything to complain of. */
export async function withReport(args, use, { name = "report.html", ...options } = {}) {
  execFileSync("d3report", [...args, "-o", join(folder, name)]);
  const { page, troubles } = await openPage(browser, join(folder, name), options);
  assert.deepEqual(troubles, []);
  await use(page);
  assert.deepEqual(troubles, []);
  await page.close();
}

/** WebGL is drawn in software here, so the 3D view is kept small. */
export const SMALL = { viewport: { width: 900, height: 480 } };

export async function picture(page, canvas = "plan") {
  await settled(page);
  return createHash("md5").update(await page.evaluate((id) => document.getElementById(id).toDataURL(), canvas)).digest("hex");
}

export async function assertRedraws(page, what, action, canvas = "plan") {
  const before = await picture(page, canvas);
  await action();
  assert.notEqual(await picture(page, canvas), before, `${what} left the ${canvas} as it was`);
}

/**
 * Sorts a canvas's pixels by colour: the strong red, amber, blue, green and violet of marks, the `void` behind the 3D
 * view, and the pale `level`. Each has its `count`, its `share`, and its `left`, `top`, `right` and `bottom` in pixels.
 */
export async function coloursOf(page, canvas) {
  await settled(page);
  return page.evaluate((id) => {
    const source = document.getElementById(id), { width, height } = source;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(source, 0, 0);
    const { data } = context.getImageData(0, 0, width, height);
    const tests = {
      red: (r, g, b) => r > 170 && g < 0.5 * r && b < 0.6 * r && b > g - 10,
      amber: (r, g, b) => r > 200 && g > 0.62 * r && g < 0.8 * r && b < 0.4 * r,
      blue: (r, g, b) => b > 230 && r < 70 && g > 120 && g < 160,
      green: (r, g, b) => g > 140 && r < 40 && b < 100,
      violet: (r, g, b) => b > 230 && g < 110 && r > 110 && r < 170,
      void: (r, g, b) => r < 24 && g < 28 && b < 36,
      level: (r, g, b) => Math.min(r, g, b) > 90,
    };
    const kinds = Object.keys(tests), found = Object.fromEntries(kinds.map((kind) => [kind, { count: 0, share: 0, left: width, top: height, right: 0, bottom: 0 }]));
    for (let pixel = 0; pixel < width * height; pixel++) {
      const kind = data[4 * pixel + 3] > 200 && kinds.find((each) => tests[each](data[4 * pixel], data[4 * pixel + 1], data[4 * pixel + 2]));
      if (!kind) continue;
      const each = found[kind], x = pixel % width, y = Math.floor(pixel / width);
      each.share = ++each.count / (width * height);
      Object.assign(each, { left: Math.min(each.left, x), right: Math.max(each.right, x), top: Math.min(each.top, y), bottom: Math.max(each.bottom, y) });
    }
    return found;
  }, canvas);
}

/** The fields of the page's address, once it has caught up with the view. */
export async function addressOf(page) {
  await settled(page);
  await page.waitForTimeout(450);
  return Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.hash.slice(1))));
}

export async function goTo(page, address) {
  await page.evaluate((hash) => { location.hash = hash; }, address);
  await settled(page);
}

/** Where the plan puts what it reveals: in the middle of the part that the layers leave free. */
export async function clickRevealed(page) {
  await settled(page);
  const { x, y, width, height } = await page.locator("#plan").boundingBox();
  await page.mouse.click(x + (width + 170) / 2, y + height / 2);
}

/** Four walls, which are brushes 0 to 3, around a floor with a pit. */
export const rooflessRoom = () => writeMap("roofless.map", mapOf([
  ...walls([0, 0, 0], [512, 512, 256]).slice(0, 4),
  box([0, 0, -144], [192, 512, 0]), box([320, 0, -144], [512, 512, 0]), box([192, 0, -144], [320, 192, 0]),
  box([192, 320, -144], [320, 512, 0]), box([192, 192, -144], [320, 320, -128]),
], playerAt("64 64 8")));
