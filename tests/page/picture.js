// Writes PNGs of findings as the 3D view of a report shows them, to judge a rule by eye.
import { parseArgs } from "node:util";
import { launch, openPage, settled } from "./browser.js";

const USAGE = `node tests/page/picture.js REPORT.html OUT.png [--filter WORDS] [--from N] [--count N] [--above] [--size WxH]
node tests/page/picture.js REPORT.html OUT.png --address "view=3d&entity=door_1"

The findings that pass the page's filter, in its order and counted from 1, go on one sheet with their messages.
--spread takes them evenly from the whole list. --address may be repeated, and shows the whole page as each address does.`;

const { values: options, positionals: [report, output] } = parseArgs({
  allowPositionals: true,
  options: {
    filter: { type: "string", default: "" }, from: { type: "string", default: "1" }, count: { type: "string", default: "1" },
    size: { type: "string" }, layers: { type: "string", default: "findings" }, above: { type: "boolean" }, spread: { type: "boolean" },
    address: { type: "string", multiple: true },
  },
});
if (!output) throw new Error(USAGE);

const count = options.address?.length ?? Number(options.count);
const [width, height] = (options.size ?? (options.address ? "1200x720" : count > 1 ? "480x340" : "900x640")).split("x").map(Number);
const browser = await launch();
const { page, troubles } = await openPage(browser, report, { viewport: { width, height } });
const go = (address) => page.evaluate((hash) => { location.hash = hash; }, address).then(() => settled(page));
const tiles = [];

for (const address of options.address ?? []) {
  await go(address);
  tiles.push({ caption: address, image: `data:image/png;base64,${(await page.screenshot({ timeout: 0 })).toString("base64")}` });
}
if (!options.address) {
  await page.addStyleTag({ content: "body { display: block } main { position: fixed; inset: 0 } header, aside { visibility: hidden }" });
  const findings = await page.evaluate((words) => {
    const severities = ["error", "warning", "info"], seen = new Map(), all = JSON.parse(document.getElementById("data").textContent).lint.findings;
    all.sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
    for (const finding of all) {
      const earlier = seen.get(finding.id) ?? 0;
      seen.set(finding.id, earlier + 1);
      finding.key = earlier > 0 ? `${finding.id}-${earlier}` : finding.id;
    }
    return all.filter((each) => each.position && words.every((word) => `${each.rule} ${each.severity} ${each.name} ${each.message}`.toLowerCase().includes(word)));
  }, options.filter.toLowerCase().split(/\s+/));
  const step = options.spread ? Math.max(1, findings.length / count) : 1;
  for (let at = Number(options.from) - 1; at < findings.length && tiles.length < count; at += step) {
    const finding = findings[Math.floor(at)], caption = `${Math.floor(at) + 1}/${findings.length} ${finding.rule} ${finding.name}: ${finding.message}`;
    await go(`view=3d&finding=${finding.key}&layers=${options.layers}`);
    if (options.above) await page.keyboard.press("v").then(() => settled(page));
    tiles.push({ caption, image: await page.evaluate(() => document.getElementById("space").toDataURL()) });
    console.log(caption);
  }
}
if (tiles.length === 0) troubles.push("no finding with a position matches");

const sheet = await browser.newPage({ viewport: { width: Math.min(Math.max(tiles.length, 1), Math.max(1, Math.floor(2000 / width))) * (width + 4), height: 10 } });
await sheet.evaluate(([all, side]) => Promise.all(all.map(({ caption, image }) => {
  const figure = document.body.appendChild(document.createElement("div")), picture = Object.assign(new Image(), { src: image });
  document.body.style = "margin: 0; display: flex; flex-wrap: wrap; font: 12px sans-serif";
  figure.style = `width: ${side}px; margin: 2px; overflow-wrap: anywhere`;
  figure.append(picture, caption);
  return picture.decode();
})), [tiles, width]);
await sheet.screenshot({ path: output, fullPage: true, timeout: 0 });
await browser.close();
if (troubles.length > 0) throw new Error(troubles.join("\n"));
