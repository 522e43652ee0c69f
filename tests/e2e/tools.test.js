import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertAccessible, replaceProgram, withSite } from "./harness.js";
import { button, changeSetting, ended, narration, program, withExample } from "./page-helpers.js";

async function openTool(page, name) {
  await button(page, "Tools").click();
  await page.locator("#tools").getByRole("button", { name }).click();
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFile(await download.path(), "utf8");
}

const points = (page, line) => page.locator(`.chart [data-curve="${line}"] .point`);

test("a ready-made experiment plots the model beside the real chip, and downloads", () =>
  withExample("ping-pong", async (page) => {
    await openTool(page, "Experiments");
    await button(page, "The model and the real SCC").click();
    await page.getByText("48 runs done").waitFor();
    assert.equal(await points(page, "iRCCE, pipelined").count(), 16);
    assert.equal(await points(page, "Real SCC: iRCCE, pipelined").count(), 12);
    await assertAccessible(page, ".experiments");

    await page.getByLabel("What to plot").selectOption("Latency (µs)");
    assert.match(await downloaded(page, "CSV"), /^"Real SCC: iRCCE, pipelined",8192,60.63,"Real SCC: .*distribution/m);
    const parse = (text) => new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("[data-curve]").length;
    assert.equal(await page.evaluate(parse, await downloaded(page, "SVG")), 6);
  }));

test("a learner sweeps their own program, is told why a point fails, and can stop", () =>
  withExample("ping-pong", async (page) => {
    const body = 'if (N == 3) RCCE_send(data, 8, 1 - me); for (volatile int i = 0; N > 3; i++); if (me) printf("<b>%d</b>\\n", N * N);';
    await replaceProgram(page, `#define N 1\n${program(body)}`);
    await openTool(page, "Experiments");
    await page.getByLabel("What to sweep").selectOption("N");
    const values = page.getByLabel("Values", { exact: true });
    await values.fill("9..1");
    await values.press("Enter");
    await page.getByRole("alert").filter({ hasText: "rising whole numbers" }).waitFor();

    await page.getByLabel("Add lines").selectOption("Copies: several values");
    assert.equal(await page.getByLabel("Add lines").inputValue(), "Add lines…");
    await button(page, "Remove line 1").click();
    assert.equal(await page.getByLabel("Changes of line 1").inputValue(), "copy=plain");

    await page.getByLabel("Changes of line 1").fill("work_limit=100000");
    await values.fill("1..5");
    await button(page, "Run experiment").click();
    await page.getByText("3 of 5 runs").waitFor();
    await page.getByRole("dialog").getByRole("button", { name: "Stop" }).click();
    await page.getByText("Stopped after 3 of 5").waitFor();
    assert.match(await page.locator(".failures").textContent(), /^N = 3: Deadlock at line 7/);

    await page.getByLabel("What to plot").selectOption("Printed “<b> # </b>”");
    await button(page, "Table").click();
    assert.deepEqual(await page.locator(".figures td").allTextContents(), ["1", "4", "failed", "", ""]);
    await assertAccessible(page, ".experiments");

    await page.reload();
    await openTool(page, "Experiments");
    assert.equal(await values.inputValue(), "1..5");
  }, { isolated: false }));

test("two runs are compared, and a run downloads as a trace", () =>
  withExample("ping-pong", async (page) => {
    await changeSetting(page, "Arguments", "20000");
    await ended(page, "ms");
    await openTool(page, "Compare runs");
    const cells = (name) => page.getByRole("row", { name }).getByRole("cell");
    await cells("Bytes").first().waitFor();
    assert.deepEqual(await cells("Arguments").allTextContents(), ["none", "20000"]);
    assert.deepEqual(await cells("Bytes").allTextContents(), ["4,096", "80,000× 19.53"]);
    await cells("Timeline").last().getByText("core 1").waitFor();
    await assertAccessible(page, ".compare");
    await page.keyboard.press("Escape");

    await button(page, "Tools").click();
    await assertAccessible(page, "#tools");
    const { traceEvents } = JSON.parse(await downloaded(page, "Perfetto (.json)"));
    assert.equal(traceEvents.filter(({ ph }) => ph === "f").length, 4);
    assert.match(await downloaded(page, "Pajé (.paje)"), /^%EventDef PajeDefineContainerType/);
  }));

test("a remote's page keys present a lesson, through its prediction", () =>
  withSite({ hash: "#lesson/handshake" }, async (page) => {
    await page.locator(".mesh").waitFor();
    const textSize = () => narration(page).locator("p").evaluate((text) => text.currentCSSZoom * parseFloat(getComputedStyle(text).fontSize));
    const usual = await textSize();
    await openTool(page, "Present");
    await page.locator(".timeline").waitFor({ state: "hidden" });
    assert.ok((await textSize()) > 1.5 * usual);

    const step = async () => Number((await page.locator(".step-count").textContent()).split(" ")[1]);
    const first = await step();
    for (const key of ["PageDown", "PageUp"]) await page.keyboard.press(key);
    assert.equal(await step(), first);
    const question = page.getByRole("group", { name: "Prediction" });
    for (let presses = 0; !(await question.isVisible()); presses++) {
      assert.ok(presses < 30);
      await page.keyboard.press("PageDown");
    }
    const asked = await step();
    await assertAccessible(page);
    await page.keyboard.press("PageDown");
    await question.getByText("Right.").waitFor();
    assert.ok((await step()) > asked);

    await page.keyboard.press("Escape");
    await page.locator(".timeline").waitFor();
    assert.equal(await textSize(), usual);
  }));
