// Measures the frames of a report while its plan is dragged and its level is flown through: node tests/page/pan.js REPORT.html
import { launch, openPage, settled } from "./browser.js";

const browser = await launch();
const start = performance.now();
const { page, troubles } = await openPage(browser, process.argv[2]);
await settled(page);
console.log(`opened in ${Math.round(performance.now() - start)} ms (target 5000)`);

for (const [name, zooms] of [["whole level", 0], ["zoomed in", 6]]) {
  for (let i = 0; i < zooms; i++) await page.keyboard.press("+");
  await settled(page);
  await page.mouse.move(600, 450);
  await page.mouse.down();
  const times = await page.evaluate(async () => {
    const stamps = [];
    for (let frame = 0; frame <= 180; frame++) {
      const place = { clientX: 600 + 200 * Math.sin(frame / 20), clientY: 450 + 100 * Math.sin(frame / 13) };
      document.getElementById("plan").dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...place }));
      stamps.push(await new Promise(requestAnimationFrame));
    }
    return stamps.slice(1).map((stamp, i) => stamp - stamps[i]).sort((a, b) => a - b);
  });
  await page.mouse.up();
  const at = (share) => times[Math.floor(share * times.length)].toFixed(1);
  console.log(`panning, ${name}: ${at(0.5)} ms a frame (median), ${at(0.95)} ms (95th percentile)`);
}

await page.keyboard.press("n");
const asked = performance.now();
await page.keyboard.press("4");
await settled(page);
console.log(`3D view shown in ${Math.round(performance.now() - asked)} ms`);
await page.keyboard.down("w");
const frames = await page.evaluate(async () => {
  const stamps = [];
  for (let frame = 0; frame <= 30; frame++) stamps.push(await new Promise(requestAnimationFrame));
  return stamps.slice(1).map((stamp, i) => stamp - stamps[i]).sort((a, b) => a - b);
});
await page.keyboard.up("w");
console.log(`flying from the first finding, with WebGL in software: ${frames[15].toFixed(1)} ms a frame (median)`);
await browser.close();
if (troubles.length > 0) throw new Error(troubles.join("\n"));
