// Drives a stock Firefox through geckodriver. Playwright drives only its own build of it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { createInterface } from "node:readline";

const PATIENCE_MS = 60_000;

/** conda-forge's `firefox` is a script, and geckodriver wants the program beside it. */
function firefoxOptions() {
  const driver = process.env.PATH.split(delimiter).map((folder) => join(folder, "geckodriver")).find(existsSync);
  assert.ok(driver, "geckodriver was not found: run `make test-site`.");
  const binary = join(dirname(realpathSync(driver)), "FirefoxApp/firefox");
  // With no names to look up, Firefox cannot call home.
  return { args: ["-headless"], prefs: { "network.dns.disabled": true }, ...(existsSync(binary) && { binary }) };
}

async function addressOf(driver) {
  for await (const line of createInterface(driver.stdout)) {
    const [, address] = line.match(/Listening on (\S+)/) ?? [];
    if (address) return `http://${address}`;
  }
  assert.fail("geckodriver did not start.");
}

async function command(method, url, body) {
  const response = await fetch(url, { method, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
  const { value } = await response.json();
  assert.ok(response.ok, `${value?.message} ${JSON.stringify(body)}`);
  return value;
}

/** Calls `visit` with the few commands that the tests need. Elements go by XPath, and are waited for. */
export async function withFirefox(visit) {
  const alwaysMatch = { timeouts: { implicit: PATIENCE_MS }, "moz:firefoxOptions": firefoxOptions() };
  const driver = spawn("geckodriver", ["--port=0", "--websocket-port=0"], { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(driver, "exit");
  let session;
  try {
    const address = await addressOf(driver);
    driver.stdout.resume();
    const { sessionId } = await command("POST", `${address}/session`, { capabilities: { alwaysMatch } });
    session = `${address}/session/${sessionId}`;
    const post = (path, body = {}) => command("POST", `${session}/${path}`, body);
    const find = async (value) => Object.values(await post("element", { using: "xpath", value }))[0];
    await post("window/rect", { width: 1366, height: 860 });
    await visit({
      find,
      open: (url) => post("url", { url }),
      evaluate: (expression) => post("execute/sync", { script: `return ${expression}`, args: [] }),
      click: async (path) => post(`element/${await find(path)}/click`),
      type: async (path, text) => post(`element/${await find(path)}/value`, { text }),
    });
  } finally {
    if (session) await command("DELETE", session).catch(() => {});
    driver.kill();
    await exited;
  }
}
