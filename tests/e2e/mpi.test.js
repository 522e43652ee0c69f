import assert from "node:assert/strict";
import { test } from "node:test";
import { button, told, withExample } from "./page-helpers.js";

test("an arrow of the space-time diagram opens into its packets", () =>
  withExample("mpi-pi", async (page) => {
    const diagram = page.getByRole("group", { name: "Space-time diagram" });
    await diagram.locator(".arrow").first().waitFor({ state: "attached" });
    // Three messages for the broadcast, and three for the reduction.
    assert.equal(await diagram.locator(".arrow").count(), 6);
    await page.keyboard.press("End");
    await page.locator(".matrix").filter({ hasText: "6 messages" }).waitFor();

    await diagram.locator(".arrow .head").last().click();
    await page.locator(".packets").waitFor();
    await button(page, "MPI").click();
    await told(page, "Inside MPI_Reduce, rank 2 sends 8 B to rank 0.");
    await diagram.locator(".chosen .arrow").first().waitFor({ state: "attached" });
    assert.equal(await diagram.locator(".chosen .arrow").count(), 1);
  }));
