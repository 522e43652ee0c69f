// The Check tab.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, replaceProgram } from "./harness.js";
import { button, changeSetting, told, withExample } from "./page-helpers.js";
import { openTab, runs } from "./scheduler-helpers.js";

const read = (path) => readFileSync(new URL(`../../lessons/${path}`, import.meta.url), "utf8");
const says = (page, text) => page.locator(".deck-panel").getByText(text).waitFor();

async function check(page, program) {
  await replaceProgram(page, program);
  await openTab(page, "Check");
  await button(page, "Check").click();
}

test("a check opens a failing schedule, and its result does not outlive an edit", () =>
  withExample("gory-flags", async (page) => {
    await replaceProgram(page, read("flag-protocol/start.c"));
    await button(page, "Run").click();
    await openTab(page, "Check");
    await button(page, "Check").click();
    await page.getByRole("button", { name: /^Deadlock at line .*Open this schedule/ }).click();
    await told(page, "Deadlock");
    assert.deepEqual(await runs(page).locator("option").allTextContents(), [
      "First run · no findings",
      "Failing schedule · Deadlock",
    ]);
    await assertAccessible(page, ".deck");

    await check(page, read("flag-protocol/solution.c"));
    await says(page, "Safe in all");
    await replaceProgram(page, "int main(void) { return x; }");
    await says(page, "have changed since the last check");
    assert.doesNotMatch(await page.locator(".deck").textContent(), /Safe/);
    await button(page, "Check").click();
    await says(page, "does not compile");
  }));

test("a check lists the outputs that differ, and can be stopped", () =>
  withExample("mpi-pi", async (page) => {
    await changeSetting(page, "Cores", "3");
    await page.keyboard.press("Escape");
    await check(page, read("wildcard-race/start.c"));
    await says(page, "The output depends on the schedule.");
    await page.getByRole("button", { name: /^passUnder/ }).click();
    await told(page, "Rank 0 prints: passUnder");

    const endless = read("wildcard-race/start.c")
      .replace("collect();", "for (int n = 0; n < 40; n++) collect();")
      .replace("work(me);", "for (int n = 0; n < 40; n++)");
    await check(page, endless);
    await says(page, /[1-9]\d* schedules so far/);
    await button(page, "Stop").click();
    await says(page, "It was stopped.");
  }));
