import assert from "node:assert/strict";
import { test } from "node:test";
import { replaceProgram } from "./harness.js";
import {
  button, changeSetting, ended, finalOutput, marks, program, result, runProgram, told, withExample,
} from "./page-helpers.js";

const editorText = (page) => page.locator(".cm-content").innerText();

test("an edit drops the line marks until it has been run", () =>
  withExample("ping-pong", async (page) => {
    await button(page, "Step").click();
    assert.equal((await marks(page)).length, 1);
    await replaceProgram(page, program(`printf("I am %d\\n", me);`));
    await page.getByText("Edited, and not run yet.").waitFor();
    assert.deepEqual(await marks(page), []);
    await page.keyboard.press("ControlOrMeta+Enter");
    await page.getByText("Your own version.").waitFor();
    assert.equal(await finalOutput(page), "I am 0\nI am 1\n");
  }));

test("a compile error shows while typing and on Run, and goes when it is mended", () =>
  withExample("ping-pong", async (page) => {
    await replaceProgram(page, program("RCCE_send(dta, 32, 1);"));
    await page.locator(".diagnostic", { hasText: "dta" }).waitFor();
    await button(page, "Run").click();
    await told(page, /does not compile\. Line 6: .*dta/);
    await runProgram(page, "puts(data);");
    await told(page, "Press Step");
    assert.equal(await page.locator(".diagnostic").count(), 0);
  }));

test("a deadlock lists each core's line, and a click goes to it", () =>
  withExample("ping-pong", async (page) => {
    await runProgram(page, "RCCE_send(data, 32, 1 - me);");
    await ended(page, "Halted, 1 finding");
    const waits = await result(page).getByRole("listitem").allTextContents();
    assert.equal(waits.length, 2);
    assert.match(waits[0], /Line 6 Core 0 waits .*ready\[1\]/);
    await page.getByRole("button", { name: "Deadlock" }).click();
    await told(page, "Deadlock. Core 0 waits for core 1, which waits for core 0.");
    assert.deepEqual(await marks(page), ["cores 0, 1: RCCE_send(data, 32, 1 - me);"]);
  }));

for (const isolated of [true, false]) {
  test(`Stop ends an endless loop and the next run works, ${isolated ? "with" : "without"} isolation`, () =>
    withExample(
      "ping-pong",
      async (page) => {
        await changeSetting(page, "Arguments", "32");
        await page.getByText("Limits").click();
        await changeSetting(page, "Work limit", "100000");
        await page.keyboard.press("Escape");
        await runProgram(page, "for (unsigned long i = 0;; i++) data[0] = i;");
        await told(page, "Running");
        await button(page, "Stop").click();
        await ended(page, "Stopped by you");
        await runProgram(page, "if (me) puts(argv[1]);");
        await ended(page, "Finished, no findings");
        assert.equal(await finalOutput(page), "32\n");
      },
      { isolated },
    ));
}

test("opening another example replaces an endless run", () =>
  withExample("ping-pong", async (page) => {
    await runProgram(page, "for (unsigned long i = 0;; i++) data[0] = i;");
    await told(page, "Running");
    await page.getByRole("link", { name: "Barrier" }).click();
    await ended(page, /Finished, no findings.*4 workers/);
  }));

test("settings run the program again: live, on other cores, and never with a bad value", () =>
  withExample("ring", async (page) => {
    await changeSetting(page, "Cores", "99");
    await page.getByRole("alert").filter({ hasText: "not 99" }).waitFor();
    await changeSetting(page, "Cores", "4");
    await ended(page, "4 workers");
    await changeSetting(page, "Order", "live");
    await changeSetting(page, "Placement", "0,30");
    await page.getByText("rank 1 · chip core 30", { exact: true }).waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: /4 cores · live/ }).waitFor();
    await ended(page, /Finished, no findings.*4 workers/);
    assert.equal(await finalOutput(page), "Sum of ranks: 6\n");
  }));

test("without isolation one worker runs everything, and the page says what is missing", () =>
  withExample(
    "ring",
    async (page) => {
      await ended(page, /Finished, no findings.*1 worker$/);
      await button(page, "One worker only").click();
      await page.locator("#isolation", { hasText: /Live order is unavailable.*COOP/ }).waitFor();
      await changeSetting(page, "Order", "live");
      await page.getByRole("alert").filter({ hasText: "not cross-origin isolated" }).waitFor();
      assert.equal(await page.getByLabel("Order", { exact: true }).inputValue(), "stepped");
    },
    { isolated: false },
  ));

test("what a program prints stays text", () =>
  withExample("ping-pong", async (page) => {
    const text = "<b id=bold>café</b> &amp; `x`";
    await runProgram(page, `if (me) puts("${text}");`);
    await page.getByText("Your own version.").waitFor();
    await button(page, "Step").click();
    await told(page, text);
    assert.equal(await finalOutput(page), `${text}\n`);
    assert.equal(await page.locator("#bold").count(), 0);
  }));

async function editAndWander(page) {
  await replaceProgram(page, program("/* mine */"));
  await page.getByRole("link", { name: "Barrier" }).click();
  await page.locator(".cm-content", { hasText: "RCCE_barrier" }).waitFor();
  await page.goBack();
  await page.locator(".cm-content", { hasText: "/* mine */" }).waitFor();
}

test("edits survive another example and a reload, and the original can be restored", () =>
  withExample("ping-pong", async (page) => {
    await editAndWander(page);
    await page.reload();
    assert.match(await editorText(page), /mine/);
    await button(page, "Restore the example").click();
    await page.locator(".cm-content", { hasText: "ROUNDS" }).waitFor();
    await page.reload();
    assert.match(await editorText(page), /ROUNDS/);
  }));

test("with storage denied, edits last for the visit", () =>
  withExample("ping-pong", editAndWander, {
    initScript: `Object.defineProperty(window, "localStorage", {
      get() { throw new DOMException("denied", "SecurityError"); },
    });`,
  }));
