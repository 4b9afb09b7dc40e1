// Measures the frames of a report while its plan is dragged: node tests/page/pan.js REPORT.html
import { launch, openPage, settled } from "./browser.js";

const browser = await launch();
const start = performance.now();
const { page, troubles } = await openPage(browser, process.argv[2]);
await settled(page);
console.log(`opened in ${Math.round(performance.now() - start)} ms`);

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
await browser.close();
if (troubles.length > 0) throw new Error(troubles.join("\n"));
