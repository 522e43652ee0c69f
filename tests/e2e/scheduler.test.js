// Choosing who goes next, and breakpoints.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, withSite } from "./harness.js";
import { button, changeSetting, finalOutput, marks, told, withExample } from "./page-helpers.js";
import { choose, openTab, runs } from "./scheduler-helpers.js";

test("a choice forks the run, and the first run is still there", () =>
  withExample("stale-line", async (page) => {
    await openTab(page, "Who goes next");
    await choose(page, "Core 0 puts 32 B in core 1’s MPB");
    await told(page, /Core 0 .*32 B/);
    await choose(page, "Core 1 reads 42");
    await assertAccessible(page, ".deck");
    assert.deepEqual(await runs(page).locator("option").allTextContents(), [
      "First run · no findings",
      "Fork 1 · no findings",
    ]);
    assert.match(await finalOutput(page), /At first: 42/);

    await runs(page).selectOption({ index: 0 });
    await told(page, "about to start");
    await runs(page).blur();
    assert.match(await finalOutput(page), /At first: 0/);

    await button(page, "Run").click();
    await runs(page).waitFor({ state: "detached" });
  }));

test("a live run forks at a DMA completion", () =>
  withExample("cell-list", async (page) => {
    await changeSetting(page, "Order", "live");
    await page.keyboard.press("Escape");
    await openTab(page, "Breakpoints");
    await page.getByRole("button", { name: "DMA queued" }).click();
    await button(page, "Next breakpoint").click();
    await openTab(page, "Who goes next");
    await choose(page, "DMA completes");
    await told(page, /moved|complet|land/);
  }));

test("Play stops at a breakpoint, which moves with its line", () =>
  withExample("gory-flags", async (page) => {
    const marked = page.locator(".cm-lineNumbers .breakpoint");
    await page.locator(".cm-lineNumbers").getByText("21", { exact: true }).click();
    await page.getByRole("combobox", { name: "Speed" }).selectOption("64×");
    await button(page, "Play").click();
    await told(page, "RCCE_get");
    await button(page, "Play").waitFor();
    assert.match((await marks(page)).join(), /core 1: RCCE_get/);

    await page.locator(".cm-content").focus();
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.press("Enter");
    assert.deepEqual(await marked.allTextContents(), ["22"]);
    await page.getByText("puts", { exact: false }).last().click();
    await page.keyboard.press("F9");
    await button(page, "Run").click();
    await told(page, "about to start");
    await openTab(page, "Breakpoints");
    await assertAccessible(page, ".deck");
    await page.keyboard.press("n");
    await told(page, "RCCE_get");
    await page.keyboard.press("n");
    await told(page, "prints");
    await page.keyboard.press("b");
    assert.deepEqual(await marked.allTextContents(), ["22"]);
    await page.keyboard.press("Shift+N");
    await told(page, "RCCE_get");
  }));

test("a lesson's challenge is met by choosing with the keyboard", () =>
  withSite({ hash: "#lesson/flag-protocol" }, async (page) => {
    const challenge = page.getByRole("region", { name: "Challenge" });
    await told(page, "about to start");
    await openTab(page, "Who goes next");
    await page.getByText("A prediction hides what comes next").waitFor();
    for (const name of ["Continue", "Show me", "Continue", "Show a way"]) {
      await button(page, name).click();
    }
    const way = await challenge.getByRole("listitem").allTextContents();
    assert.equal(way.length, 4);
    await assertAccessible(page, ".challenge");
    const moves = page.locator(".moves[aria-busy=false]").getByRole("button");
    await moves.first().focus();
    for (const name of way) {
      await moves.filter({ hasText: name }).waitFor();
      await page.keyboard.press("Enter");
    }
    await challenge.getByText("lost signal").waitFor();
    await page.keyboard.press("End");
    await told(page, "Deadlock");

    await button(page, "Start again").click();
    await challenge.getByText("Choose the steps").waitFor();
    assert.deepEqual(await runs(page).locator("option").allTextContents(), [
      "First run · no findings",
      "Fork 1 · Deadlock",
    ]);
  }));
