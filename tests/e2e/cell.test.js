import assert from "node:assert/strict";
import { test } from "node:test";
import { withSite } from "./harness.js";
import { button, finalOutput, narration, told, withExample } from "./page-helpers.js";

const card = (page, name) => page.getByRole("article", { name });

async function stepUntil(page, words) {
  for (let steps = 0; steps < 200; steps++) {
    if (words.test(await narration(page).innerText())) return;
    await button(page, "Step").click();
  }
  assert.fail(`no step says ${words}`);
}

function withLesson(id, visit) {
  return withSite({ hash: `#lesson/${id}` }, async (page) => {
    await told(page, "about to start");
    await visit(page);
  });
}

test("an envelope lands in the receiver's slot while the sender's id is outstanding", () =>
  withLesson("envelope", async (page) => {
    const slots = card(page, "Rank 2 · SPE 1").locator(".slot.up");
    await stepUntil(page, /fetches its queue/);
    assert.equal(await slots.count(), 0);
    assert.equal(await card(page, "Rank 1 · SPE 0").locator(".id.up").count(), 1);
    await page.getByRole("button", { name: "A note of where" }).click();
    await told(page, "puts the envelope");
    assert.deepEqual(await slots.allTextContents(), ["7"]);
    assert.equal(await page.locator(".cargo").textContent(), "DMA envelope");
  }));

test("the cost chart shows the present transfer, and a dragged size changes the pick", () =>
  withLesson("threshold", async (page) => {
    const chart = page.getByRole("figure").filter({ hasText: "PPE get" });
    await stepUntil(page, /get of 128 B/);
    assert.equal(await chart.locator(".picked").textContent(), "memcpy 747 ns");
    await chart.getByRole("slider").fill("300");
    assert.equal(await chart.locator(".picked").textContent(), "DMA 912 ns");
  }));

test("nine ranks pass their messages, and a pinned core keeps its card", () =>
  withExample("cell-ring", async (page) => {
    await page.getByRole("button", { name: "Rank 8 · SPE 7 is" }).click();
    await stepUntil(page, /pulls 4,096 B/);
    await card(page, "Rank 8 · SPE 7").getByRole("button", { name: "pinned" }).waitFor();
    assert.equal(await finalOutput(page), "Sum of ranks: 36\n");
  }));
