// Opens local files in the Chromium that is on the PATH, or that CHROMIUM names.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

function findChromium() {
  const candidates = process.env.PATH.split(delimiter).flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error("chromium is not on the PATH; install it, or name it in CHROMIUM");
  return found;
}

export const launch = () => chromium.launch({
  executablePath: findChromium(),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
});

/** `troubles` collects console errors, exceptions, dialogs, and requests for anything but a local page. */
export async function openPage(browser, file, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, offline: true, ...options }), troubles = [];
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.stack));
  page.on("dialog", (dialog) => troubles.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  page.on("request", (request) => /^file:.*\.(html|svg)$/.test(request.url()) || troubles.push(`request: ${request.url()}`));
  await page.goto(pathToFileURL(file).href);
  return { page, troubles };
}

/** Until the plan has come to rest, and it and the 3D view are drawn. */
export async function settled(page) {
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.waitForFunction(() => document.querySelector("#plan[aria-busy=false]") && !document.querySelector("#space[aria-busy=true]"), null, { polling: 30, timeout: 120000 });
}
