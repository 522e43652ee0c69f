import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { replaceProgram, withSite } from "./harness.js";

const read = (path) => readFileSync(new URL(`../../lessons/${path}`, import.meta.url), "utf8");
const hash = "#lesson/handshake";
const START = read("handshake/start.c");
const SOLUTION = read("handshake/solution.c");

const button = (page, name) => page.getByRole("button", { name, exact: true });
const pane = (page) => page.getByRole("region", { name: "Lesson" });
const says = (page, text) => pane(page).getByText(text).waitFor();
const onPage = (page, name) => pane(page).getByRole("heading", { name }).waitFor();
const turnTo = (page, number) => pane(page).getByRole("button", { name: `Page ${number}` }).click();
const narrates = (page, text) => page.getByRole("status").getByText(text).waitFor();
const editorHas = (page, text) =>
  page.locator(".cm-content[aria-readonly=false]", { hasText: text }).waitFor();

async function run(page, program) {
  await replaceProgram(page, program);
  await button(page, "Run").click();
}

async function doHandshake(page) {
  await onPage(page, "What is under a send?");
  await narrates(page, "about to start");
  const question = pane(page).getByRole("group", { name: "Prediction" });
  for (let steps = 0; steps < 4; steps++) await button(page, "Step").click();
  await onPage(page, "Raise a flag");

  // The run ends here until the question is answered, and a wrong answer does not open it.
  const position = page.getByRole("slider", { name: "Position" });
  await question.getByRole("button", { name: "It returns" }).click();
  await says(page, "could overwrite the MPB");
  assert.equal(await position.getAttribute("max"), "4");
  assert.doesNotMatch(await page.locator("body").textContent(), /Core 1 got: Hello/);
  await question.getByRole("button", { name: "It waits" }).click();
  await narrates(page, "ready[1]");
  assert.ok(Number(await position.getAttribute("max")) > 4);

  await button(page, "Continue").click();
  await button(page, "Show me").click();
  await says(page, "the receiver gets from afar");
  await button(page, "Continue").click();
  await button(page, "Continue").click();
  await says(page, /return, \d\.\d\d µs after/);
  await button(page, "Continue").click();

  await onPage(page, "Send a reply");
  const sham = 'if (RCCE_ue() == 0) puts("Core 0 got: Hello back");\nRCCE_finalize';
  await run(page, START.replace("RCCE_finalize", sham));
  await says(page, "Core 0 finishes no receive from core 1.");
  await button(page, "Hint 1 of 3").click();
  await says(page, "Every send needs a receive");
  await run(page, SOLUTION.replaceAll("reply", "answer"));
  await says(page, "Solved.");

  await button(page, "Continue").click();
  await says(page, /The round trip takes \d\.\d\d µs/);
  await button(page, "Next lesson").click();
  await onPage(page, "Too big for the buffer");
  await page.goBack();
  await says(page, "The round trip takes");
}

test("a learner does a lesson", () => withSite({ hash }, doHandshake));

test("the same without isolation, and with storage denied", () => {
  const initScript = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  return withSite({ hash, isolated: false, initScript }, doHandshake);
});

test("the page and its answer are remembered", () =>
  withSite({ hash }, async (page) => {
    await turnTo(page, 4);
    await pane(page).getByRole("button", { name: /^Core\s0’s MPB/ }).click();
    await page.reload();
    await onPage(page, "The flag is seen");
    await says(page, "Right.");
  }));

test("a page whose step is gone offers the program back, and keeps the learner's", () =>
  withSite({ hash }, async (page) => {
    await turnTo(page, 2);
    await run(page, "int main(void) { return 0; } // mine");
    await says(page, "no longer has the moment");
    await button(page, "Run the lesson’s program").click();
    await editorHas(page, "RCCE_send");
    await narrates(page, "32 B");
    await page.reload();
    await button(page, "Return to my program").click();
    await editorHas(page, "// mine");
  }));

test("neither seeing the solution nor running it loses unfinished work", () =>
  withSite({ hash }, async (page) => {
    await turnTo(page, 7);
    await replaceProgram(page, "half an idea");
    for (const hint of [1, 2, 3]) await button(page, `Hint ${hint} of 3`).click();
    await button(page, "Show the solution").click();
    await page.getByRole("dialog").getByText("Hello back").waitFor();
    await editorHas(page, "half an idea");
    await button(page, "Try it").click();
    await says(page, "Solved.");
    await button(page, "Return to my program").click();
    await editorHas(page, "half an idea");
  }));

test("the editor shows an error under its line, and lets the keyboard out", () =>
  withSite({ hash }, async (page) => {
    await replaceProgram(page, START.replace("hello, 32", "helo, 32"));
    await page.keyboard.press("ControlOrMeta+Enter");
    await page.locator(".diagnostic-error", { hasText: "helo" }).waitFor();
    assert.equal(await page.locator(".underline-error").textContent(), "helo");
    await page.keyboard.press("Shift+Tab");
    assert.equal(await page.locator(".cm-content:focus").count(), 0);
  }));
