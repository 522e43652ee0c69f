import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, replaceProgram, withSite } from "./harness.js";
import { button, ended } from "./page-helpers.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const example = (name) => read(`docs/example-lesson/${name}`);
const pane = (page) => page.getByRole("region", { name: "Lesson" });
const says = (page, text) => pane(page).getByText(text).waitFor();
const openMap = (page) => page.getByTitle("Open the course map").click();

async function run(page, program) {
  await replaceProgram(page, program);
  await button(page, "Run").click();
}

async function turnToExercise(page, lesson) {
  const pages = lesson.split("\n## ");
  const number = pages.findIndex((text) => text.includes("[exercise]"));
  await pane(page).getByRole("button", { name: `Page ${number}` }).click();
  await says(page, "Each run of your program is checked.");
}

async function openFiles(page, files) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, "Open a lesson…").click();
  const asFile = ([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  await (await chooser).setFiles(Object.entries(files).map(asFile));
}

test("an MPI exercise is failed in another schedule, solved and handed in", () =>
  withSite({ hash: "#lesson/first-mpi" }, async (page) => {
    const solution = read("lessons/first-mpi/solution.c");
    await turnToExercise(page, read("lessons/first-mpi/lesson.md"));

    await run(page, solution.replace("MPI_INT, r, 0,", "MPI_INT, MPI_ANY_SOURCE, 0,").replace(
      "total += part;", "total += part; if (r == 1 && part == 10) return 1;"));
    await says(page, "It goes wrong when the cores move in another order.");
    await button(page, "Show the run that fails").click();
    await says(page, "That run is on the stage.");
    await ended(page, /status 1/);
    await assertAccessible(page, ".lesson");

    await run(page, solution);
    await says(page, "Solved.");
    await button(page, "Hand in").click();
    await page.getByLabel("Your name").fill("A. Léarner");
    await says(page, "its grade is passed");
    await assertAccessible(page, ".lesson");
    const downloading = page.waitForEvent("download");
    await page.keyboard.press("Enter");
    const download = await downloading;
    assert.match(download.suggestedFilename(), /^[a-z-]+_a-l.+rner\.c$/);
    const handedIn = readFileSync(await download.path(), "utf8");
    assert.ok(handedIn.startsWith(solution.replaceAll("\r\n", "\n")));
    assert.match(handedIn, /\n\/\/ Underpass hand-in \{.*"name":"A. Léarner"\}\n$/);
  }));

test("a lecturer's lesson opens from files, stays text, and is kept", () =>
  withSite({}, async (page) => {
    const title = "<img src=x onerror=alert(1)>";
    const lesson = example("lesson.md").replace("Spread the word", title);
    await openMap(page);
    await openFiles(page, { "lesson.md": lesson });
    await page.getByRole("alert").getByText("start.c: every lesson needs this file").waitFor();
    await openFiles(page, { "lesson.md": `${lesson}\n<script>alert(1)</script>`, "start.c": "" });
    await page.getByRole("alert").getByText(/lesson.md, line \d+: .* no HTML/).waitFor();
    await assertAccessible(page, ".map-heading");

    const files = { "lesson.md": lesson, "start.c": example("start.c") };
    await openFiles(page, { "spread.json": JSON.stringify({ version: 1, files }) });
    await says(page, /The run takes \d/);
    await page.reload();
    await turnToExercise(page, lesson);
    await page.getByRole("button", { name: title }).waitFor();
    assert.equal(await page.locator("img[src=x]").count(), 0);

    await run(page, `${example("start.c")}\n`);
    await says(page, "It goes wrong on 32 ranks.");
    await button(page, "Show the run that fails").click();
    await says(page, "That run is on the stage.");
    assert.equal(await page.getByText("not run yet").count(), 0);
    for (const hint of [1, 2]) await button(page, `Hint ${hint} of 2`).click();
    assert.equal(await button(page, "Show the solution").count(), 0);
    await run(page, example("solution.c"));
    await says(page, /Solved.*on 32 ranks, where the reference takes/);

    await openMap(page);
    await page.getByRole("button", { name: "Remove" }).click();
    await page.getByRole("link", { name: title }).waitFor({ state: "detached" });
  }));

test("lessons beside the site need no build, and a bad one says why", () =>
  withSite({ hash: "#lesson/site/week-5/spread", serviceWorkers: "block" }, async (page) => {
    const site = {
      "lessons.txt": "week-5/spread\r\nweek-6/bad\r\n",
      "week-5/spread/lesson.md": example("lesson.md"),
      "week-5/spread/start.c": example("start.c"),
      "week-6/bad/lesson.md": example("lesson.md").replace("depth", "dept"),
      "week-6/bad/start.c": "",
    };
    for (const [path, body] of Object.entries(site)) await page.route(`**/${path}`, (route) => route.fulfill({ body }));
    await page.reload();
    await says(page, /The run takes \d/);
    await openMap(page);
    await page.getByRole("link", { name: "week-6/bad" }).click();
    await says(page, "lesson.md, line 5: unknown field");
  }));
