import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, replaceProgram, withSite } from "./harness.js";
import { button, told } from "./page-helpers.js";

const LESSONS = new URL("../../lessons/", import.meta.url);
const COUNT = readdirSync(LESSONS, { recursive: true }).filter((path) => path.endsWith("lesson.md")).length;

const pane = (page) => page.getByRole("region", { name: "Lesson" });
const map = (page) => page.getByRole("dialog", { name: "Course map" });
const openMap = (page) => page.getByTitle("Open the course map").press("Enter");

async function solve(page, id, exercisePage) {
  await pane(page).getByRole("button", { name: `Page ${exercisePage}` }).click();
  await replaceProgram(page, readFileSync(new URL(`${id}/solution.c`, LESSONS), "utf8"));
  await button(page, "Run").click();
  await pane(page).getByText("Solved.").waitFor();
}

test("the map shows what is done and begun, and leads on", () =>
  withSite({}, async (page) => {
    await told(page, "Press Step");
    await solve(page, "shared-memory", 4);
    await openMap(page);
    await map(page).getByText(`1 of ${COUNT} done`).waitFor();
    assert.equal(await map(page).getByRole("listitem").count(), COUNT);
    assert.match(await page.locator(":focus").textContent(), /^Why not just share memory/);
    await map(page).getByRole("link", { name: "Go on with 1.2" }).click();

    await pane(page).getByRole("heading", { name: "What is under a send?" }).waitFor();
    await button(page, "Continue").click();
    await openMap(page);
    await map(page).getByRole("link", { name: /^done Why not/ }).waitFor();
    await map(page).getByRole("link", { name: /^at page 2 of 8 The handshake/ }).waitFor();
    await assertAccessible(page, ".map");
    await button(page, "Glossary").click();
    await map(page).getByText("A circle of cores").waitFor();
    await assertAccessible(page, ".map");
    await page.keyboard.press("Escape");
    await map(page).waitFor({ state: "hidden" });
    assert.match(await page.locator(":focus").textContent(), /^Lesson 1\.2/);
  }));

test("a term explains itself on hover and on focus, and a unit has its primer", () =>
  withSite({ hash: "#lesson/envelope" }, async (page) => {
    await told(page, "Press Step");
    const [term, tip] = [pane(page).locator(".term", { hasText: /^PPE/ }), page.getByRole("tooltip")];
    await term.hover();
    await tip.getByText("one ordinary core").waitFor();
    await page.mouse.move(640, 20);
    await tip.waitFor({ state: "hidden" });
    await term.focus();
    await page.keyboard.press("Tab");
    await tip.getByText("eight small, fast cores").waitFor();
    await assertAccessible(page, ".lesson");
    await page.keyboard.press("Escape");
    await tip.waitFor({ state: "hidden" });

    await pane(page).getByText("Starting the course here?").click();
    await pane(page).getByText("only starts the transfer").waitFor();
  }));

test("the editor explains and completes the names of the included library", () =>
  withSite({ hash: "#lesson/first-mpi" }, async (page) => {
    await told(page, "Press Step");
    const help = page.locator(".api-help");
    await replaceProgram(page, "#include <mpi.h>\nMPI_Barrier\n");
    await page.locator(".cm-line", { hasText: /^MPI_Barrier/ }).hover({ position: { x: 40, y: 8 } });
    await help.getByText("Waits until every rank").waitFor();

    await page.keyboard.type("mpi_bca");
    await page.getByRole("option", { name: "MPI_Bcast", exact: true, selected: true }).waitFor();
    await help.getByText("Copies the root's buffer").waitFor();
    await assertAccessible(page, ".cm-tooltip");
    await page.keyboard.press("Enter");
    await page.keyboard.type("(f(a, b), 1, ");
    await help.locator("mark", { hasText: "MPI_Datatype datatype" }).waitFor();
    await page.keyboard.press("Escape");
    await help.waitFor({ state: "hidden" });
    await page.keyboard.press("ControlOrMeta+i");
    await help.getByText("Copies the root's buffer").waitFor();

    // Enter after a name of the learner's own must stay a new line.
    await page.keyboard.type("data");
    await page.waitForTimeout(300);
    assert.equal(await page.locator(".cm-tooltip-autocomplete").count(), 0);
  }));

test("the capstone is graded in the page, and its result shown on the whole chip", () =>
  withSite({ hash: "#lesson/broadcast" }, async (page) => {
    await pane(page).getByText(/needs 9\.\d+\sms/).waitFor();
    await solve(page, "broadcast", 4);
    await button(page, "Continue").click();
    await pane(page).getByText(/48 cores in 3\d\d\.\d+\sµs/).waitFor();
  }));
