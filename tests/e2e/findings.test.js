import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, replaceProgram } from "./harness.js";
import { button, changeSetting, ended, marks, result, told, withExample } from "./page-helpers.js";

/** Runs an MPI program whose body starts at line 7. */
async function runRanks(page, body) {
  await replaceProgram(page, `#include <mpi.h>
#include <stdlib.h>
#define WORLD MPI_COMM_WORLD
int main(void) {
  int me, x = 0, data[4] = {0};
  MPI_Init(0, 0); MPI_Comm_rank(WORLD, &me);
  ${body}
  return MPI_Finalize();
}
`);
  await button(page, "Run").click();
}

test("a deadlock is drawn as a graph, a race marks both lines, and a note is no finding", () =>
  withExample("mpi-pi", async (page) => {
    await changeSetting(page, "Cores", "4");
    await page.keyboard.press("Escape");
    await runRanks(page, `if (me == 1) MPI_Send(&x, 1, MPI_INT, 0, 7, WORLD);
  MPI_Recv(&x, 1, MPI_INT, (me + 1) % 3, 0, WORLD, MPI_STATUS_IGNORE);`);
    await ended(page, "Halted, 1 finding");
    const graph = result(page).getByRole("img", { name: "cycle through rank 0, rank 1, rank 2" });
    assert.equal(await graph.locator(".wait-node").count(), 4);
    assert.equal(await graph.locator(".wait-edge.cycle").count(), 3);
    assert.equal(await graph.locator(".wait-edge.miss").textContent(), "has tag 7");
    await ended(page, /Usual repair.*differs only in its tag/);
    await assertAccessible(page, ".verdict");

    await runRanks(page, `MPI_Win w; MPI_Win_create(data, 16, 4, MPI_INFO_NULL, WORLD, &w); MPI_Win_fence(0, w);
  if (me == 0) MPI_Get(&x, 1, MPI_INT, 1, 0, 1, MPI_INT, w);
  if (me == 1) data[0] = *(int *)calloc(1, 4);
  MPI_Win_fence(0, w); MPI_Win_free(&w);`);
    await ended(page, /Finished, 1 finding.*1 note/);
    await result(page).getByRole("button", { name: "Race" }).press("Enter");
    await told(page, "Race. Rank 1 writes 4 B");
    const lines = (await marks(page)).join("\n");
    assert.match(lines, /rank 0: if \(me == 0\) MPI_Get/);
    assert.match(lines, /rank 1: if \(me == 1\) data/);
  }));
