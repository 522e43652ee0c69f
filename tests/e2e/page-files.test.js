import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { button, ended, finalOutput, marks, program, result, runProgram, told, withExample } from "./page-helpers.js";

const tabs = (page) => page.getByRole("tablist", { name: "Files" }).getByRole("tab");
const openTab = (page, name) => page.getByRole("tab", { name, selected: true }).waitFor();
const editor = (page) => page.locator(".cm-content:visible");

const PROJECT = {
  "share.h": "int share(int total, int ranks);\n",
  // Latin-1 and CRLF, as an old editor saves it.
  "share.c": '/* r\xe9partition */\r\n#include "lib/share.h"\r\nint share(int total, int ranks) {\r\n  return total / ranks;\r\n}\r\n',
  "main.c": `\xef\xbb\xbf#include <stdio.h>\n#include "share.h"\n${program('if (!me) printf("%d\\n", share(12, 3));')}`,
};

async function choose(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  const file = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text, "latin1") });
  await chooser.setFiles(Object.entries(files).map(file));
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return [file.suggestedFilename(), await readFile(await file.path(), "latin1")];
}

async function giveName(page, action, name) {
  await button(page, action).click();
  await page.getByLabel("File name").fill(name);
  await page.keyboard.press("Enter");
}

async function rewrite(page, text) {
  await editor(page).focus();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test("a project opens in place of the example, runs, and shows errors and findings in their file", () =>
  withExample("ping-pong", async (page) => {
    await choose(page, "Open files", PROJECT);
    await openTab(page, "main.c");
    assert.deepEqual(await tabs(page).allTextContents(), ["main.c", "share.h", "share.c"]);
    await button(page, "Run").click();
    await page.getByText("Your own version.").waitFor();
    assert.equal(await finalOutput(page), "4\n");

    await page.getByRole("tab", { name: "Program" }).click();
    const runWith = async (expression) => {
      await tabs(page).last().click();
      await rewrite(page, `int share(int total, int ranks) {\n  return ${expression};\n}\n`);
      await tabs(page).first().click();
      await button(page, "Run").click();
    };
    await runWith("totl");
    await told(page, /Line 2 of share\.c: .*totl/);
    await openTab(page, "share.c");
    await page.locator(".diagnostic:visible", { hasText: "totl" }).waitFor();

    await runWith("total / (ranks - 3)");
    await ended(page, "line 2 of share.c");
    await result(page).getByRole("button").click();
    await openTab(page, "share.c");
    assert.deepEqual(await marks(page), ["core 0: return total / (ranks - 3);"]);
  }));

test("files are made, renamed, removed and brought back, and outlast the visit", () =>
  withExample("ping-pong", async (page) => {
    await giveName(page, "New file", "notes.h");
    await openTab(page, "notes.h");
    await rewrite(page, "// mine");
    await giveName(page, "Rename this file", "program.c");
    await page.getByRole("alert").getByText("There is already a file").waitFor();
    await giveName(page, "Rename this file", "<b>.h");
    await openTab(page, "<b>.h");
    await giveName(page, "Rename this file", "mine.h");
    await button(page, "Remove this file").click();
    await page.reload();
    await button(page, "Bring it back").click();
    await page.reload();
    await page.getByRole("tab", { name: "mine.h" }).click();
    assert.deepEqual(await download(page, "Download this file"), ["mine.h", "// mine"]);
  }));

test("a dropped source joins the program and any other file the folder", () =>
  withExample("ping-pong", async (page) => {
    const dataTransfer = await page.evaluateHandle(() => {
      const transfer = new DataTransfer();
      for (const name of ["extra.h", "table.csv"]) transfer.items.add(new File([`// ${name}`], name));
      return transfer;
    });
    await editor(page).dispatchEvent("drop", { dataTransfer });
    await openTab(page, "extra.h");
    await tabs(page).first().click();
    assert.doesNotMatch(await editor(page).innerText(), /extra\.h/);
    await page.getByRole("tab", { name: "Data" }).click();
    await page.getByRole("list", { name: "Given files" }).getByText("table.csv", { exact: true }).waitFor();
  }));

for (const isolated of [true, false]) {
  test(`a run reads its input and an upload, and its file downloads (isolated: ${isolated})`, () =>
    withExample("ping-pong", async (page) => {
      await runProgram(page, `void *in = fopen("in.bin", "rb"); if (!in) return 0;
  int n = 0; scanf("%d", &n); usleep(1000 * me);
  fprintf(fopen("out.txt", "a"), "%d:%d ", me, n + fgetc(in));`);
      await ended(page, "looked for in.bin");
      await page.getByRole("tab", { name: "Data" }).click();
      await choose(page, "Upload", { "in.bin": "\xff\x00" });
      await button(page, "Remove in.bin").waitFor();
      await page.getByLabel("Standard input").fill("1000\n");
      await page.keyboard.press("ControlOrMeta+Enter");
      const expected = ["out.txt", "0:1255 1:255 "];
      assert.deepEqual(await download(page, "Download out.txt"), expected);
      await page.reload();
      await page.getByRole("tab", { name: "Data" }).click();
      assert.deepEqual(await download(page, "Download out.txt"), expected);
    }, { isolated }));
}
