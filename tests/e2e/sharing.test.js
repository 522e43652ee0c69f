import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, replaceProgram, withSite } from "./harness.js";
import {
  button, changeSetting, ended, finalOutput, narration, position, program, result, runProgram, told, withExample,
} from "./page-helpers.js";
import { choose, openTab } from "./scheduler-helpers.js";

const fixture = (name) => readFileSync(new URL(`../saved/fixtures/${name}`, import.meta.url));
const editorHas = (page, hasText) => page.locator(".cm-content:visible", { hasText }).waitFor();
const alerts = (page, hasText) => page.getByRole("alert").filter({ hasText }).waitFor();
const go = (page, hash) => page.evaluate((hash) => void (location.hash = hash), hash);
const moment = async (page) => [await narration(page).textContent(), await position(page).inputValue()];

async function linkOf(page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link to this step" }).inputValue();
  await page.keyboard.press("Escape");
  return link;
}

/** A page with storage of its own, as on another computer. */
async function elsewhere(page, url) {
  const other = await page.context().browser().newPage({ serviceWorkers: "block" });
  await other.goto(url);
  await result(other).waitFor();
  return other;
}

async function give(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(bytes) })));
}

async function exported(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

test("a link opens a live run elsewhere at the same step, and overwrites nothing", () =>
  withExample("ring", async (page) => {
    await changeSetting(page, "Order", "live");
    await changeSetting(page, "Cores", "3");
    await ended(page, "3 workers");
    await page.keyboard.press("Escape");
    await narration(page).click();
    for (const key of ["3", ...Array(9).fill("ArrowRight")]) await page.keyboard.press(key);
    await button(page, "Share").click();
    await button(page, "Copy").click();
    await page.getByText("Copied.").waitFor();
    await assertAccessible(page, "header");
    const [link, shared] = [await page.evaluate(() => navigator.clipboard.readText()), await moment(page)];

    const other = await elsewhere(page, page.url());
    await replaceProgram(other, program("/* my ring */"));
    await other.goto(link);
    await other.getByRole("heading", { name: "A shared run" }).waitFor();
    await result(other).waitFor();
    assert.deepEqual(await moment(other), shared);
    await assertAccessible(other, ".guide");

    await runProgram(other, 'if (!me) puts("changed");');
    await other.getByText("Your own version.").waitFor();
    await button(other, "Return to the shared step").click();
    await told(other, shared[0]);
    await other.locator(".guide").getByRole("link").click();
    await editorHas(other, "/* my ring */");
    await button(other, "Share").click();
    await other.locator("#share").getByRole("link").click();
    await editorHas(other, 'puts("changed")');
  }, { permissions: ["clipboard-read", "clipboard-write"] }));

test("a link holds the fork on the stage, and Run keeps to it", () =>
  withExample("stale-line", async (page) => {
    await openTab(page, "Who goes next");
    await choose(page, "Core 0 puts 32 B in core 1’s MPB", "Core 1 reads 42");
    const [shared, link] = [await moment(page), await linkOf(page)];
    await page.goto(link);
    await page.getByRole("heading", { name: "A shared run" }).waitFor();
    await result(page).waitFor();
    assert.deepEqual(await moment(page), shared);
    await button(page, "Run").click();
    await told(page, shared[0]);
    assert.match(await finalOutput(page), /At first: 42/);
  }));

test("a link of format 1 opens, and a damaged, oversized or later one says what is wrong", () => {
  const hash = fixture("link-v1.txt").toString().trim();
  return withSite({ hash }, async (page) => {
    await result(page).waitFor();
    await page.getByRole("tab", { name: "größe.h" }).waitFor();
    assert.equal(await position(page).inputValue(), "5");
    for (const [bad, message] of [
      [hash.slice(0, -9), "This link is damaged"],
      [hash + "A".repeat(100_000), "too large for a link"],
      [hash.replace("/1/", "/2/"), "This link has format 2"],
      ["#lesson/handsh", "names no lesson or example"],
      ["#shared/1/<img src=x>", "This link is damaged"],
    ]) {
      await go(page, bad);
      await alerts(page, message);
    }
    await told(page, "about to start");
    await assertAccessible(page, ".page-notice");
  });
});

test("markup in file names, output and errors stays text, also through a link", () =>
  withExample("ping-pong", async (page) => {
    const markup = "<img src=x class=injected onerror=alert(1)>";
    const main = program(`if (!me) { fclose(fopen("${markup}.out", "w")); puts("${markup}"); }`);
    await give(page, "Open files", { [`${markup}.c`]: `#include <stdio.h>\n${main}`, [`${markup}.txt`]: markup });
    await page.getByRole("tab", { name: `${markup}.c` }).waitFor();
    await button(page, "Run").click();
    await page.getByText("Your own version.").waitFor();
    await page.goto(await linkOf(page));
    await page.getByRole("heading", { name: "A shared run" }).waitFor();
    await result(page).waitFor();
    const isText = async (text) => {
      await page.getByText(text).locator("visible=true").first().waitFor();
      assert.equal(await page.locator(".injected").count(), 0);
    };
    assert.equal(await finalOutput(page), `${markup}\n`);
    await isText(markup);
    await page.getByRole("tab", { name: "Data" }).click();
    await isText(`${markup}.txt`);
    await isText(`${markup}.out`);
    await page.getByRole("tab", { name: "Program" }).click();
    await replaceProgram(page, `#error ${markup}\n`);
    await button(page, "Run").click();
    await told(page, markup);
    await isText(markup);
  }));

test("two tabs keep each other's edits and answers", () =>
  withSite({ hash: "#lesson/handshake" }, async (page) => {
    const second = await page.context().newPage();
    await second.goto(page.url());
    await told(second, "about to start");
    await second.getByRole("button", { name: "Page 3" }).click();
    await second.getByRole("button", { name: "It returns" }).click();
    await replaceProgram(second, program("/* from the second */"));

    await editorHas(page, "/* from the second */");
    await page.getByRole("button", { name: "Page 2" }).click();
    await page.locator(".cm-content").first().focus();
    await page.keyboard.insertText("/* from the first */");
    await editorHas(second, "/* from the first */");
    await second.close();

    await page.reload();
    await editorHas(page, /from the first.*from the second/s);
    await button(page, "Restore the lesson’s program").or(button(page, "Run the lesson’s program")).click();
    await page.getByRole("button", { name: "Page 3" }).click();
    await page.getByText("could overwrite the MPB").waitFor();
  }));

test("a worker's crash costs no edit, and the next run works", () =>
  withExample("ping-pong", async (page) => {
    const crash = () => {
      self.onmessage = () => {
        throw new Error("a crash on purpose");
      };
    };
    await Promise.all(page.workers().map((worker) => worker.evaluate(crash)));
    await runProgram(page, 'if (!me) puts("still here");');
    await told(page, "crashed");
    await editorHas(page, "still here");
    await button(page, "Run").click();
    await page.getByText("Your own version.").waitFor();
    assert.equal(await finalOutput(page), "still here\n");
  }, { isolated: false, expected: /a crash on purpose/ }));

test("full storage is said, and the work that did not fit reaches another browser by file", () =>
  withExample("ring", async (page) => {
    await page.evaluate(() => {
      for (let size = 1 << 23; size > 0; size >>= 1) {
        try {
          localStorage.setItem(`filler ${size}`, "x".repeat(size));
        } catch {
          // The next is smaller.
        }
      }
    });
    await replaceProgram(page, program("/* unsaved */"));
    await alerts(page, "storage is full");
    const file = await exported(page, "Export it to a file");
    await page.evaluate(() => localStorage.clear());
    await replaceProgram(page, program("/* saved */"));
    await page.getByRole("alert").waitFor({ state: "detached" });

    const other = await elsewhere(page, page.url());
    await replaceProgram(other, program("/* already here */"));
    await button(other, "Share").click();
    await give(other, "Import", { "notes.json": "[1, 2" });
    await other.getByText("Nothing was imported").waitFor();
    await give(other, "Import", { "work.json": file });
    await editorHas(other, "/* unsaved */");
    await other.keyboard.press("Escape");
    await button(other, "Bring it back").click();
    await editorHas(other, "/* already here */");
  }));

test("storage of format 1 opens, and exports as it was", () => {
  const { entries } = JSON.parse(fixture("work-v1.json"));
  const stored = Object.entries(entries).map(([key, value]) => [`underpass/v1/${key}`, JSON.stringify(value)]);
  return withExample("ring", async (page) => {
    await editorHas(page, "à la maison");
    await page.getByText("5 nodes · seed 7").waitFor();
    await button(page, "Share").click();
    const file = JSON.parse(await exported(page, "Export my work"));
    for (const [key, value] of Object.entries(entries)) assert.deepEqual(file.entries[key], value);
  }, { initScript: `for (const [key, json] of ${JSON.stringify(stored)}) localStorage.setItem(key, json);` });
});
