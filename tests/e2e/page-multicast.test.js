import assert from "node:assert/strict";
import { test } from "node:test";
import { button, changeSetting, ended, narration, withExample } from "./page-helpers.js";

async function stepUntil(page, pattern) {
  for (let step = 0; step < 200; step++) {
    if (pattern.test(await narration(page).innerText())) return;
    await button(page, "Step").click();
  }
  assert.fail(`no step matches ${pattern}`);
}

test("a multicast's tree grows, with its lists, its wire layout and its late receiver", () =>
  withExample("multicast", async (page) => {
    await stepUntil(page, /Node 0 sends to node 4/);
    assert.equal(await page.locator(".handed").textContent(), "[5,6,7]");
    assert.match(await page.locator(".wire").innerText(), /INITIAL_SEND\s+256, 3, 0.*\[5, 6, 7\]/s);
    await stepUntil(page, /Node 4 forwards to node 6.*program is computing/s);
    assert.equal(await page.locator(".stop.unasked text").textContent(), "4");
    await page.keyboard.press("End");
    await page.getByText("7 of 7 recipients reached").waitFor();
    assert.equal(await page.locator(".stop.delivered").count(), 7);
  }));

test("on 48 cores of the SCC the tree lies over the mesh", () =>
  withExample("multicast", async (page) => {
    await changeSetting(page, "Machine", "scc");
    await changeSetting(page, "Cores", "48");
    await page.keyboard.press("Escape");
    await page.getByText("All 48 cores").waitFor();
    await ended(page, "Finished");
    await button(page, "Step").focus();
    await page.keyboard.press("End");
    await page.getByText("47 of 47 recipients reached").waitFor();
    assert.equal(await page.locator(".mesh .edge").count(), 47);
    await button(page, "Rounds").click();
    assert.equal(await page.locator(".round").count(), 6);
  }));

test("a put is locally complete before it is visible", () =>
  withExample("one-sided", async (page) => {
    const target = page.locator(".sides .card").last();
    await stepUntil(page, /the put is locally complete/);
    assert.match(await page.locator(".ledger tbody tr").first().innerText(), /source reusable.*not yet/s);
    assert.match(await target.innerText(), /“nothing”/);
    await stepUntil(page, /Only now is the put visible/);
    assert.match(await target.innerText(), /“Hello”/);
  }));
