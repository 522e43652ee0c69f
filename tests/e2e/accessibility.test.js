import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, withSite } from "./harness.js";
import { button, narration, position, result, runProgram, told, withExample } from "./page-helpers.js";

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const focused = (page) => page.locator(":focus");

/** Presses Tab until `target` has the focus. */
async function tabTo(page, target) {
  await target.waitFor({ state: "attached" });
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    if (await target.evaluate((element) => element === document.activeElement)) return;
  }
  assert.fail(`Tab does not reach ${target}.`);
}

async function press(page, target) {
  await tabTo(page, target);
  await page.keyboard.press("Enter");
}

async function goHalfway(page) {
  await position(page).fill(String(Math.ceil((await position(page).getAttribute("max")) / 2)));
}

test("each layer of each machine passes axe-core, and is still with reduced motion", () =>
  withExample("ping-pong", async (page) => {
    for (const example of ["cell-ring", "two-rails", "one-sided", "multicast", "mpi-pi"]) {
      await page.locator(`a[href="#playground/${example}"]`).click();
      await page.locator(`nav [aria-current][href="#playground/${example}"]`).waitFor();
      await result(page).waitFor();
      const layers = await page.getByRole("group", { name: "Layer" }).getByRole("button").all();
      for (const layer of layers.length > 0 ? layers : [narration(page)]) {
        await layer.click();
        await goHalfway(page);
        const moving = () => document.getAnimations().filter(({ playState }) => playState === "running").length;
        assert.equal(await page.evaluate(moving), 0);
        await assertAccessible(page, ".theatre");
      }
    }
  }, { reducedMotion: "reduce" }));

test("the tabs, the menus, a finding and a compile error pass axe-core", () =>
  withExample("ping-pong", async (page) => {
    await goHalfway(page);
    await assertAccessible(page);
    for (const name of ["Library source", "Output", "Data", "Program"]) {
      await page.getByRole("tab", { name }).click();
      await assertAccessible(page, ".workbench");
    }
    for (const menu of await page.locator("header > [popovertarget]").all()) {
      await menu.click();
      await assertAccessible(page, ".header");
      await page.keyboard.press("Escape");
    }
    await runProgram(page, "RCCE_recv(data, 8, 1 - me);");
    await result(page).getByText("Deadlock").first().click();
    await assertAccessible(page);
    await runProgram(page, "nonsense");
    await told(page, "does not compile");
    await assertAccessible(page);
  }, { isolated: false }));

test("a lesson is followed by keyboard alone, and each step changes the one live region", () =>
  withSite({ hash: "#lesson/handshake" }, async (page) => {
    await told(page, "about to start");
    await assertAccessible(page);
    // A screen reader announces a change only in a region that was there before.
    const region = await narration(page).elementHandle();
    await press(page, button(page, "Skip to the player"));
    for (let steps = 0; steps < 4; steps++) {
      const before = await region.textContent();
      await page.keyboard.press("Enter");
      await page.waitForFunction(([region, before]) => region.textContent !== before, [region, before]);
    }
    assert.equal(await narration(page).count(), 1);
    await page.keyboard.press("?");
    await page.keyboard.press("Escape");
    await button(page, "Skip to the guide").press("Enter");
    await press(page, page.getByRole("button", { name: "It waits" }));
    await told(page, "ready[1]");
    await assertAccessible(page);
    await page.getByRole("button", { name: "Page 8" }).press("Enter");
    await press(page, button(page, "Next lesson"));
    await page.locator(".guide:focus").waitFor();
  }));

test("the keyboard reaches each of MPI's arrows, and opens one", () =>
  withExample("mpi-pi", async (page) => {
    const arrows = page.getByRole("group", { name: "Space-time diagram" }).getByRole("button");
    await tabTo(page, arrows.first());
    const names = new Set();
    for (let presses = 0; presses < 6; presses++) {
      await page.keyboard.press("ArrowDown");
      names.add(await focused(page).textContent());
    }
    assert.equal(names.size, 6);
    await page.keyboard.press("ArrowUp");
    assert.match(await focused(page).textContent(), /Rank 2 to rank 0.*MPI_Reduce/);
    await page.keyboard.press("Enter");
    await page.locator(".packets").waitFor();
  }));

test("a phone follows a lesson, with the sentence and Step always in view", () =>
  withSite({ hash: "#lesson/handshake", ...PHONE }, async (page) => {
    const isInView = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844;
    };
    await told(page, "about to start");
    for (let steps = 0; steps < 4; steps++) await button(page, "Step").tap();
    await page.getByRole("button", { name: "It waits" }).tap();
    await told(page, "ready[1]");
    await button(page, "Continue").tap();
    const title = page.getByRole("heading", { name: "The flag is seen" });
    for (const part of [title, narration(page), button(page, "Step")]) assert.ok(await isInView(part), `${part}`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await assertAccessible(page);
  }));
