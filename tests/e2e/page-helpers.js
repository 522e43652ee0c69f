// What the tests of the page share.

import { replaceProgram, withSite } from "./harness.js";

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const narration = (page) => page.getByRole("status");
export const result = (page) => page.getByRole("region", { name: "Result" });
export const position = (page) => page.getByRole("slider", { name: "Position" });
export const told = (page, hasText) => narration(page).filter({ hasText }).waitFor();
export const ended = (page, hasText) => result(page).filter({ hasText }).waitFor();

/** Opens an example of the playground, and waits until it has run. */
export function withExample(id, visit, options = {}) {
  return withSite({ hash: `#playground/${id}`, ...options }, async (page) => {
    await result(page).waitFor();
    await visit(page);
  });
}

/** A program whose line 6 is `body`, with `me` and `data` in scope. */
export function program(body) {
  return `#include "iRCCE.h"
char data[64];
int main(int argc, char **argv) {
  RCCE_init(&argc, &argv);
  int me = RCCE_ue();
  ${body}
  return RCCE_finalize();
}
`;
}

export async function runProgram(page, body) {
  await replaceProgram(page, program(body));
  await button(page, "Run").click();
}

/** Each marked line of the program as "label: code". */
export function marks(page) {
  const describe = (lines) => lines.map((line) => `${line.dataset.label}: ${line.textContent.trim()}`);
  return page.locator(".line-mark:visible").evaluateAll(describe);
}

/** Goes to the end of the run, and gives what the Output tab then holds. */
export async function finalOutput(page) {
  await page.getByRole("tab", { name: "Output" }).click();
  await page.keyboard.press("End");
  return (await page.locator(".passage pre").allTextContents()).join("");
}

export async function changeSetting(page, label, value) {
  const menu = page.locator("#settings");
  if (!(await menu.isVisible())) await page.getByRole("button", { name: "Settings" }).first().click();
  const field = menu.getByLabel(label, { exact: true });
  if (await field.evaluate((element) => element.tagName === "SELECT")) {
    await field.selectOption(value);
  } else {
    await field.fill(value);
    await field.press("Enter");
  }
}
