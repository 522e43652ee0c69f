// One tab for a long time: `make soak`. A hang fails by Playwright's timeout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { replaceProgram } from "../e2e/harness.js";
import { button, changeSetting, ended, finalOutput, program, withExample } from "../e2e/page-helpers.js";

const EXCHANGE = readFileSync(new URL("exchange.c", import.meta.url), "utf8");
const CORES = 3;
const RIGHT_OUTPUT = `${CORES * (1 + 300 + 1900 + 20000)} right bytes\n`;
const ENDLESS = "for (;;) me == 0 ? RCCE_send(data, 64, 1) : me == 1 ? RCCE_recv(data, 64, 0) : data[0]++;";
const MIB = 1 << 20;

function initScript() {
  addEventListener("TrunkApplicationStarted", (event) => (globalThis.wasmMemory = event.detail.wasm.memory));
}

/** After a collection: the page's heap and buffers, and the memories of all modules. */
async function memory(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  const { nodes } = await session.send("Memory.getDOMCounters");
  const ofWorker = (worker) => worker.evaluate("wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)");
  const workers = await Promise.all(page.workers().map(ofWorker));
  const module = await page.evaluate(() => globalThis.wasmMemory.buffer.byteLength);
  const inWorkers = workers.reduce((sum, bytes) => sum + bytes);
  return { heap: usedSize + backingStorageSize, module, inWorkers, workers: workers.length, nodes };
}

/** Compares the end with the state after a fifth of the rounds, by when every cache is warm. */
async function repeat(t, page, rounds, round) {
  let warm;
  for (let index = 0; index < rounds; index++) {
    if (index === rounds / 5) warm = await memory(page);
    await round(index);
  }
  const last = await memory(page);
  t.diagnostic(JSON.stringify({ warm, last }));
  const slack = { heap: 2 * MIB, module: 2 * MIB, inWorkers: 2 * MIB, workers: 0, nodes: 200 };
  for (const key in slack) assert.ok(last[key] <= warm[key] + slack[key], `${key} grew`);
}

/** Presses Run, and waits for that run: the button reads Stop meanwhile. */
async function run(page) {
  await button(page, "Run").dispatchEvent("click");
  await button(page, "Run").waitFor();
}

async function withExchange(visit) {
  const open = async (page) => {
    await changeSetting(page, "Cores", String(CORES));
    await changeSetting(page, "Order", "live");
    await page.keyboard.press("Escape");
    await replaceProgram(page, EXCHANGE);
    await visit(page);
  };
  await withExample("mpi-pi", open, { initScript });
}

async function choose(page, label, value) {
  await changeSetting(page, label, value);
  await page.keyboard.press("Escape");
  await button(page, "Run").waitFor();
}

async function assertRight(page) {
  await run(page);
  await ended(page, new RegExp(`Finished, no findings.*${CORES} workers`));
  assert.equal(await finalOutput(page), RIGHT_OUTPUT);
}

test("1,000 live runs on the three machines", (t) =>
  withExchange((page) =>
    repeat(t, page, 1000, async (index) => {
      if (index % 20 === 0) await choose(page, "Machine", ["scc", "cell", "cluster"][(index / 20) % 3]);
      await assertRight(page);
    }),
  ));

test("200 endless runs, live and stepped, each stopped; then a right run", (t) =>
  withExchange(async (page) => {
    const stop = async () => {
      await button(page, "Stop").dispatchEvent("click");
      await button(page, "Run").waitFor();
    };
    // Memory follows the longest run so far. With a short log that is reached while warming up.
    await page.getByRole("button", { name: "Settings" }).first().click();
    await page.getByText("Limits and costs").click();
    await changeSetting(page, "Work limit", "100000");
    await choose(page, "Event limit", "3000");
    // There is no edit between the two measurements: each adds to the browser's count of nodes.
    await replaceProgram(page, program(ENDLESS));
    await repeat(t, page, 200, async (index) => {
      if (index % 20 === 0) {
        await changeSetting(page, "Order", index % 40 === 0 ? { index: 0 } : "live");
        await page.keyboard.press("Escape");
      } else {
        await button(page, "Run").dispatchEvent("click");
      }
      await page.waitForTimeout((index % 10) * 10);
      await stop();
      await ended(page, "Stopped by you");
    });
    await replaceProgram(page, EXCHANGE);
    await assertRight(page);
  }));
