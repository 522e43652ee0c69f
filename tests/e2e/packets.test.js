import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { replaceProgram, withSite } from "./harness.js";
import { button, changeSetting, narration, result, told, withExample } from "./page-helpers.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const says = (page, text) => region(page, "Lesson").getByText(text).first().waitFor();

async function stepUntil(page, words) {
  for (let steps = 0; !(await narration(page).textContent()).includes(words); steps++) {
    assert.ok(steps < 200, `no step says "${words}"`);
    await page.keyboard.press("ArrowRight");
  }
}

test("a wrap shows its records, their real bytes, its flags and its holders", () =>
  withExample("packets", async (page) => {
    await stepUntil(page, "4 records share one packet");
    const wrap = region(page, "Packet wrap");
    const labels = await wrap.locator(".piece b").allTextContents();
    assert.equal(labels.join(), "len,short,A,pkt_data,B,pkt_data,rdv,address of C");
    const lit = await wrap.locator("footer .set").allTextContents();
    assert.deepEqual(lit, ["GLOBAL_HEADER", "SEND", "FINALIZED", "POSTING"]);
    await wrap.getByText("a086010000000000").waitFor();
    await wrap.getByTitle("B: 300 B").hover();
    await wrap.getByText("2c01000000000000", { exact: true }).waitFor();

    await stepUntil(page, "no receive for D");
    await region(page, "Node 1").getByText("D rdv").waitFor();
    await wrap.getByText("unexpected × 2").waitFor();
  }));

test("a step opens onto the layer below, and Step then follows that layer", () =>
  withExample("packets", async (page) => {
    await stepUntil(page, "posts wrap 1");
    await button(page, "Network").click();
    await button(page, "Step").click();
    await told(page, "a frame of 26 B");
    await page.getByText("1 frame in flight").waitFor();
    await button(page, "Packets").click();
    await told(page, "posts wrap 1");
    await button(page, "Step").click();
    await told(page, "nm_sr_isend returns");
  }));

test("the settings are those of the run's machine and library", () =>
  withExample("packets", async (page) => {
    const field = (label) => page.locator("#settings").getByLabel(label, { exact: true });
    await changeSetting(page, "Rails", "2");
    assert.equal(await field("Placement").count(), 0);
    await changeSetting(page, "Machine", "scc");
    await field("Placement").waitFor();
    assert.deepEqual([await field("Rails").count(), await field("Strategy").count()], [0, 1]);

    await page.keyboard.press("Escape");
    await replaceProgram(page, "int main(void) { return 0; }");
    await changeSetting(page, "Machine", "auto");
    await field("Strategy").waitFor({ state: "detached" });
    await changeSetting(page, "Cores", "64");
    await button(page, "Node 63").waitFor();
    assert.equal(await page.getByRole("group", { name: "Layer" }).count(), 0);
  }));

test("a learner follows one message down to the flags and to the DMA", () =>
  withSite({ hash: "#lesson/all-the-way-down" }, async (page) => {
    await told(page, "posts wrap 1");
    await button(page, "Two").click();
    await told(page, "puts 32 B");
    assert.equal(await button(page, "Flags").getAttribute("aria-pressed"), "true");
    for (let turns = 0; turns < 4; turns++) await button(page, "Continue").click();
    await told(page, "PPE posts wrap 1");
    await button(page, "The SPE pulls them").click();
    await told(page, "by DMA");
    await button(page, "Continue").click();
    await button(page, "Continue").click();
    await button(page, "Flags").waitFor();
    await result(page).waitFor();
    const solution = new URL("../../lessons/all-the-way-down/solution.c", import.meta.url);
    await replaceProgram(page, readFileSync(solution, "utf8"));
    await button(page, "Run").click();
    await says(page, "Solved.");
  }));
