// Serves dist/ on loopback and opens it in headless Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import sirv from "sirv";

export const DIST = process.env.UNDERPASS_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));
// Never the root, so that every test also shows that the site works under a sub-path.
export const SUB_PATH = "/courses/hpc/";

function findBrowser() {
  const names = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"];
  const folders = process.env.PATH.split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => resolve(folder, name)));
  return paths.find(existsSync) ?? assert.fail("Chromium was not found: run `make browser`.");
}

/** `host` sees each request for the site first, and answers it itself by returning true. */
export async function serve(isolated, host) {
  assert.ok(existsSync(join(DIST, "index.html")), "The site is not built: run `make dist`.");
  const files = sirv(DIST, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(SUB_PATH)) return response.writeHead(404).end();
    if (isolated) {
      response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
      response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
    }
    request.url = request.url.slice(SUB_PATH.length - 1);
    if (!host?.(request, response)) files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server;
}

/**
 * Calls `visit` with a Playwright page that shows the site, and closes everything afterwards.
 * Fails if the page throws, logs an error or asks another origin for anything.
 *
 * Options: `isolated` (send the COOP and COEP headers; the default), `hash` (the link's fragment),
 * `initScript` (runs before the page), `host` (see `serve`), `expected` (a pattern for faults that
 * the test causes), and any option of a Playwright context, such as `viewport`. The service worker
 * would supply isolation, so it runs only with `serviceWorkers: "allow"`.
 */
export async function withSite({ isolated = true, hash = "", initScript, host, expected, ...context }, visit) {
  const server = await serve(isolated, host);
  const origin = `http://127.0.0.1:${server.address().port}`;
  const faults = [];
  const fault = (text) => expected?.test(text) || faults.push(text);
  let browser;
  try {
    browser = await chromium.launch({ executablePath: findBrowser(), args: ["--disable-quic"] });
    const viewport = { width: 1280, height: 720 };
    const tabs = await browser.newContext({ viewport, serviceWorkers: "block", ...context });
    if (initScript) await tabs.addInitScript(initScript);
    const page = await tabs.newPage();
    page.on("pageerror", (error) => fault(String(error)));
    page.on("console", (message) => {
      if (message.type() === "error") fault(`${message.text()} (${message.location().url})`);
    });
    page.on("request", (request) => {
      const url = new URL(request.url());
      if (url.protocol !== "data:" && url.origin !== origin) fault(`requested ${url}`);
    });
    await page.goto(origin + SUB_PATH + hash);
    await visit(page);
  } finally {
    // A fault of the page explains a failure of `visit` better than the timeout that it caused.
    if (faults.length > 0) console.error(faults.join("\n"));
    await browser?.close();
    server.close();
  }
  assert.deepEqual(faults, []);
}

/** Replaces the program in the editor, as pasting would. */
export async function replaceProgram(page, text) {
  await page.locator(".cm-content[aria-readonly=false]").focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

/**
 * Fails if axe-core finds a violation in what the page shows now, in the light or the dark theme.
 * `within` is a selector, for a test that is about one view.
 */
export async function assertAccessible(page, within = "html") {
  // What is evaluated from outside is not subject to the page's content security policy.
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const violations = [];
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(async (selector) => {
      // Text that is fading in has no contrast yet.
      for (const animation of document.getAnimations()) {
        if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
      }
      // No other rule depends on the theme.
      const only = matchMedia("(prefers-color-scheme: dark)").matches && { runOnly: ["color-contrast", "link-in-text-block"] };
      return (await window.axe.run(selector, { resultTypes: ["violations"], preload: false, ...only })).violations;
    }, within);
    for (const { id, nodes } of found) {
      violations.push(...nodes.map((node) => `${colorScheme}, ${id}: ${node.target}\n${node.failureSummary}`));
    }
  }
  await page.emulateMedia({ colorScheme: null });
  assert.ok(violations.length === 0, violations.join("\n\n"));
}
