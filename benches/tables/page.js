// Works the site for page.rs. Each line of input names an action, and each line of output answers one.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { brotliCompressSync } from "node:zlib";
import { DIST, SUB_PATH, replaceProgram, withSite } from "../../tests/e2e/harness.js";
import { button, changeSetting, position, result } from "../../tests/e2e/page-helpers.js";
import { keepMemory, paste, postMessageRoundTrip, timePress, timeUntil } from "./probes.js";

async function settle(page) {
  await position(page).waitFor();
  await button(page, "Run").waitFor();
}

/** Loads the page afresh, with nothing saved. */
async function open(page, hash) {
  const address = page.url().split("#")[0];
  await page.evaluate(() => localStorage.clear());
  await page.goto(`${address}#${hash}`);
  await page.reload();
  await settle(page);
}

/** Seconds of the main thread's time that `work` takes. */
async function mainThreadTime(page, work) {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value;
  };
  const before = await spent();
  await work();
  return (await spent()) - before;
}

const steps = async (page) => Number(await position(page).getAttribute("max"));

const nextFrame = (page) => page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));

/** Until the keyframes of the latest run are made, and those of the one before are freed. */
const idle = (page) => page.evaluate(() => new Promise((done) => setTimeout(() => requestIdleCallback(done), 20)));

const actions = {
  /** MiB of all that a first visit fetches until its lesson can be stepped. */
  async firstLoad(page) {
    const paths = new Set();
    const note = (request) => paths.add(new URL(request.url()).pathname);
    await page.goto(page.url().split("#")[0]);
    page.on("request", note);
    await open(page, "");
    page.off("request", note);
    const files = [...paths].filter((path) => path.startsWith(SUB_PATH)).map((path) => path.slice(SUB_PATH.length));
    const contents = await Promise.all(files.map((file) => readFile(join(DIST, file || "index.html"))));
    return contents.reduce((sum, bytes) => sum + brotliCompressSync(bytes).length, 0) / 2 ** 20;
  },

  async load(page, file, ...settings) {
    await open(page, "playground/ping-pong");
    // Each change of a setting runs the program, so the real one comes last.
    await replaceProgram(page, "int main(void) {}");
    for (let at = 0; at < settings.length; at += 2) {
      if (settings[at].endsWith("limit")) await page.locator("#settings").getByText("Limits").click();
      await changeSetting(page, settings[at], settings[at + 1]);
      await settle(page);
    }
    await page.keyboard.press("Escape");
    await page.locator(".cm-content[aria-readonly=false]").press("ControlOrMeta+a");
    await page.locator(":focus").evaluate(paste, await readFile(file, "utf8"));
    return 0;
  },

  async edit(page) {
    await page.locator(".cm-content[aria-readonly=false]").press("Space");
    return 0;
  },

  async run(page) {
    const seconds = await button(page, "Run").evaluate(timePress);
    await idle(page);
    const verdict = await result(page).textContent();
    if (!verdict.includes("Finished, no findings")) throw new Error(verdict);
    return seconds;
  },

  async check(page) {
    await page.getByRole("tab", { name: "Check", exact: true }).click();
    return button(page, "Check").evaluate(timeUntil, "Safe in ");
  },

  async sweep(page, macro, runs) {
    await button(page, "Tools").click();
    await page.locator("#tools").getByRole("button", { name: "Experiments" }).click();
    await page.getByLabel("What to sweep").selectOption(macro);
    const values = page.getByLabel("Values", { exact: true });
    await values.fill(`101..${100 + Number(runs)}`);
    await values.blur();
    return button(page, "Run experiment").evaluate(timeUntil, `${runs} runs done`);
  },

  async trace(page) {
    await button(page, "Tools").click();
    const start = performance.now();
    await Promise.all([page.waitForEvent("download"), button(page, "Perfetto (.json)").click()]);
    return (performance.now() - start) / 1000;
  },

  /** Only at the deepest depth is each event a step. */
  async events(page) {
    await button(page, "Run").press("3");
    await nextFrame(page);
    const events = await steps(page);
    await button(page, "Run").press("2");
    return events;
  },

  memory: (page) => page.evaluate(() => globalThis.moduleMemory.buffer.byteLength / 2 ** 20),

  /** The slowest of some jumps to and fro. */
  async seek(page) {
    const last = await steps(page);
    let slowest = 0;
    for (const share of [0.9, 0.2, 0.7, 0.05, 0.99, 0.5]) {
      const seek = () => position(page).fill(String(Math.floor(last * share))).then(() => nextFrame(page));
      slowest = Math.max(slowest, await mainThreadTime(page, seek));
    }
    return slowest;
  },

  /** The mean of a frame while the run plays at its fastest. */
  async frame(page) {
    const FRAMES = 120;
    await button(page, "Play").click();
    for (let press = 0; press < 8; press++) await page.keyboard.press("]");
    const play = async (frames) => {
      while (frames-- > 0) await new Promise(requestAnimationFrame);
    };
    const seconds = await mainThreadTime(page, () => page.evaluate(play, FRAMES));
    await button(page, "Pause").click();
    return seconds / FRAMES;
  },

  postMessage: (page, bytes, rounds) => page.evaluate(postMessageRoundTrip, [Number(bytes), Number(rounds)]),
};

await withSite({ initScript: keepMemory, bypassCSP: true }, async (page) => {
  page.setDefaultTimeout(120_000);
  for await (const line of createInterface({ input: process.stdin })) {
    const [action, ...words] = line.split("\t");
    const answer = await actions[action](page, ...words).catch((error) => error.message.replace(/\s+/g, " "));
    console.log(String(answer));
  }
});
