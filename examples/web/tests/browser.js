// Serves the page on loopback and opens it in Chromium: the one that CHROMIUM names, or that is on PATH.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function launch() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((directory) => join(directory, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install chromium, or set CHROMIUM to a browser's path");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    readFile(new URL(`../page${pathname}`, import.meta.url)).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(pathname)] }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());

  return {
    url: `http://127.0.0.1:${port}/index.html`,
    /** @param {BrowserContextOptions} device */
    context: (device) => browser.newContext(device),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/**
 * @param {Page} page
 * @param {string} name
 */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/**
 * Waits for a cell to read as this, such as "r1c3: 4".
 * @param {Page} page
 * @param {string} name
 */
export const waitForCell = (page, name) => page.getByRole("gridcell", { name, exact: true }).waitFor();

/**
 * Waits for an element's text to match.
 * @param {Page} page
 * @param {string} id
 * @param {RegExp} hasText
 */
export const waitForText = (page, id, hasText) => page.locator(`#${id}`, { hasText }).waitFor();

/** @param {Page} page */
export const labels = (page) => page.getByRole("gridcell").evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));

/**
 * @param {Page} page
 * @param {string} text
 */
export async function paste(page, text) {
  if (!(await page.getByRole("dialog").isVisible())) await button(page, "Paste…").click();
  await page.getByRole("textbox").fill(text);
  await button(page, "Play").click();
}
