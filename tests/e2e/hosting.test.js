import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { extname, join } from "node:path";
import { test } from "node:test";
import { DIST, replaceProgram, withSite } from "./harness.js";
import { button, changeSetting, ended, program, result, told, withExample } from "./page-helpers.js";

const read = (name) => readFileSync(join(DIST, name), "utf8");
const integrity = (text) => createHash("sha256").update(text).digest("base64");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".md": "text/plain" };

/** A host that sets no headers, lets browsers keep its files, and can be changed or go down. */
function plainHost() {
  const state = { files: {}, isDown: false };
  const host = (request, response) => {
    if (state.isDown) return request.destroy();
    const name = request.url.slice(1) || "index.html";
    if (!(name in state.files)) return false;
    response.writeHead(200, { "Content-Type": TYPES[extname(name)], "Cache-Control": "max-age=600" });
    return response.end(state.files[name]);
  };
  return [state, { host, isolated: false, serviceWorkers: "allow", expected: /net::ERR_/ }];
}

/** The files that differ in a later build, whose editor leaves a mark. */
function nextVersion() {
  const [, version] = read("index.html").match(/underpass-version" content="(\w+)"/);
  const editor = `${read("editor.js")}\nglobalThis.isNext = true;`;
  const renamed = (name) => read(name).replace(version, "the-next-one");
  return {
    "index.html": renamed("index.html"),
    "service-worker.js": renamed("service-worker.js").replace(integrity(read("editor.js")), integrity(editor)),
    "editor.js": editor,
  };
}

/** Whether the page and its script are of the next version, once the lab has started. */
async function versions(page) {
  await result(page).waitFor();
  return page.evaluate(() => [
    document.querySelector("meta[name=underpass-version]").content === "the-next-one",
    globalThis.isNext === true,
  ]);
}

test("without headers, the service worker isolates the page, keeps lessons fresh and works offline", () => {
  const [host, options] = plainHost();
  const lessonOf = (page) => page.evaluate(async () => (await fetch("own/lesson.md")).text());
  return withExample("ring", async (page) => {
    assert.equal(await page.evaluate(() => crossOriginIsolated), true);
    for (const text of ["Monday's", "Tuesday's"]) {
      host.files["own/lesson.md"] = text;
      assert.equal(await lessonOf(page), text);
    }

    host.isDown = true;
    await page.reload();
    await result(page).waitFor();
    await changeSetting(page, "Cores", "7");
    await ended(page, "7 workers");
    await page.keyboard.press("Escape");
    await page.getByRole("tab", { name: "Library source" }).click();
    await page.locator(".source-path", { hasText: "src/stack/rcce/" }).waitFor();
    assert.equal(await lessonOf(page), "Tuesday's");
  }, options);
});

test("an update comes whole: not while it is half uploaded, nor under another tab", () => {
  const [host, options] = plainHost();
  return withExample("ping-pong", async (page) => {
    await replaceProgram(page, program("/* mine */"));
    host.files = { ...nextVersion(), "editor.js": read("editor.js") };
    await page.reload();
    assert.deepEqual(await versions(page), [false, false]);

    host.files = nextVersion();
    const second = await page.context().newPage();
    await second.goto(page.url());
    assert.deepEqual(await versions(second), [false, false]);
    await second.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      while (!registration.waiting) await registration.update();
    });
    await second.close();

    await page.reload();
    assert.deepEqual(await versions(page), [true, true]);
    await page.locator(".cm-content", { hasText: "/* mine */" }).waitFor();
    const kept = await page.evaluate(() => caches.keys());
    assert.equal(kept.filter((name) => name.includes("version")).length, 1);

    host.isDown = true;
    await page.reload();
    assert.deepEqual(await versions(page), [true, true]);
  }, options);
});

test("a host that sends the headers of `_headers` isolates the page, and it works offline too", () => {
  const headers = [...read("_headers").matchAll(/^ +([\w-]+): (.*)$/gm)];
  let isDown = false;
  const host = (request, response) => {
    headers.forEach(([, name, value]) => response.setHeader(name, value));
    return isDown && request.destroy();
  };
  return withExample("ping-pong", async (page) => {
    const visit = () => [crossOriginIsolated, performance.getEntriesByType("navigation")[0].type];
    assert.deepEqual(await page.evaluate(visit), [true, "navigate"]);
    await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
    isDown = true;
    await page.reload();
    await ended(page, "2 workers");
  }, { host, isolated: false, serviceWorkers: "allow", expected: /net::ERR_/ });
});

for (const sandbox of ["allow-scripts allow-same-origin", "allow-scripts"]) {
  test(`a lesson works in another site's frame, with sandbox="${sandbox}"`, () => {
    const host = (request, response) => {
      response.setHeader("Access-Control-Allow-Origin", "*");
      if (request.url !== "/") return false;
      const lab = `http://localhost:${request.socket.localPort}/courses/hpc/index.html#lesson/handshake`;
      response.writeHead(200, { "Content-Type": "text/html" });
      return response.end(`<link rel="icon" href="icon.svg"><iframe src="${lab}" sandbox="${sandbox}" width="1200" height="680">`);
    };
    const expected = /^requested (blob:|http:\/\/localhost:)/;
    return withSite({ host, isolated: false, serviceWorkers: "allow", expected }, async (page) => {
      const lab = page.frameLocator("iframe");
      await told(lab, "about to start");
      assert.equal(await page.frames()[1].evaluate(() => typeof SharedArrayBuffer), "undefined");
      await button(lab, "One worker only").waitFor();
      if (sandbox === "allow-scripts") await lab.getByRole("alert").getByText("denies the lab its storage").waitFor();
      for (let steps = 0; steps < 4; steps++) await button(lab, "Step").click();
      await lab.getByRole("button", { name: "It waits" }).click();
      await told(lab, "ready[1]");
    });
  });
}

test("markup that got into the page could run no script and reach no other site", () =>
  withExample("ping-pong", async (page) => {
    const refused = await page.evaluate(async () => {
      const seen = new Set();
      const all = new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", ({ effectiveDirective }) => {
          if (seen.add(effectiveDirective).size === 3) resolve();
        });
      });
      document.body.insertAdjacentHTML("beforeend", '<img src="icon.svg" onload="window.ran = true">');
      document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      await fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
      await all;
      return [...seen].sort();
    });
    assert.deepEqual(refused, ["connect-src", "script-src-attr", "script-src-elem"]);
    assert.equal(await page.evaluate(() => window.ran), undefined);
  }, { expected: /Content Security Policy/ }));
