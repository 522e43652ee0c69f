// The tabs under the player.

export const runs = (page) => page.getByRole("combobox", { name: "Run on the stage" });
export const openTab = (page, name) => page.getByRole("tab", { name, exact: true }).click();

/** Makes these moves, one after another. */
export async function choose(page, ...moves) {
  const list = page.locator(".moves[aria-busy=false]");
  for (const name of moves) {
    await list.getByRole("button", { name }).click();
    await list.waitFor();
  }
}
