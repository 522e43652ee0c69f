// Runs that pass a limit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness.js";
import { button, changeSetting, ended, finalOutput, runProgram, told, withExample } from "./page-helpers.js";

test("the page offers to go on from a limit", () =>
  withExample("ping-pong", async (page) => {
    await page.getByRole("button", { name: "Settings" }).first().click();
    await page.getByText("Limits and costs").click();
    await changeSetting(page, "Work limit", "2");
    await page.keyboard.press("Escape");
    await runProgram(page, `int sum = 0; if (me == 0) { for (int i = 0; i < 1000000; i++) sum += i & 1; printf("%d", sum); }`);
    await told(page, "work_limit");
    await assertAccessible(page);
    await button(page, "Go on").click();
    await ended(page, "Finished");
    assert.equal(await finalOutput(page), "500000");
    assert.equal(await button(page, "Go on").count(), 0);
  }));

test("of a flood of output, the page draws only the latest", () =>
  withExample("ping-pong", async (page) => {
    await runProgram(page, `for (int i = 0; ; i++) printf("%9999d\\n", i);`);
    await told(page, "output_limit");
    const shown = await finalOutput(page);
    assert.equal(shown.length, 30_000);
    assert.match(shown, / 20\d\n$/);
  }));

test("a log that arrives in many parts is whole", () =>
  withExample("ping-pong", async (page) => {
    await runProgram(page, `for (int i = 0; i < 5000; i++) { RCCE_barrier(&RCCE_COMM_WORLD); if (me) printf("%d\\n", i); }`);
    await page.getByRole("tab", { name: "Output" }).click();
    await button(page, "Skip ahead to see 5,000 more prints").waitFor();
    const latest = Array.from({ length: 500 }, (_, index) => `${4500 + index}\n`);
    assert.equal(await finalOutput(page), latest.join(""));
  }));
