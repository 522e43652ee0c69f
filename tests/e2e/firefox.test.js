import assert from "node:assert/strict";
import { test } from "node:test";
import { SUB_PATH, serve } from "./harness.js";
import { withFirefox } from "./webdriver.js";

const button = (name) => `//button[normalize-space() = "${name}"]`;
const narrating = (text) => `//*[@role = "status"][contains(., "${text}")]`;
const EDITOR = '//*[@contenteditable = "true"][@aria-readonly = "false"]';
const NARRATION = 'document.querySelector("[role=status]").textContent';

test("in Firefox, on a host without headers: a lesson, an edit, a link, and all of it offline", async (t) => {
  const server = await serve(false);
  const goOffline = () => server.close().closeAllConnections();
  t.after(goOffline);
  await withFirefox(async (firefox) => {
    const site = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
    await firefox.open(`${site}#lesson/handshake`);
    // The page reloads once, which ends any command that is under way.
    await firefox.find(narrating("about to start")).catch(() => firefox.find(narrating("about to start")));
    assert.equal(await firefox.evaluate("crossOriginIsolated"), true);
    for (let steps = 0; steps < 4; steps++) await firefox.click(button("Step"));
    await firefox.click('//button[contains(., "It waits")]');
    await firefox.find(narrating("ready[1]"));

    await firefox.open(`${site}#playground/ring`);
    await firefox.find('//*[@aria-label = "Result"][contains(., "workers")]');
    await firefox.type(EDITOR, "/* mine */");
    await firefox.click(button("Run"));
    await firefox.find('//*[. = "Your own version."]');
    for (let steps = 0; steps < 3; steps++) await firefox.click(button("Step"));
    await firefox.find('//*[@class = "step-count"][starts-with(., "Step 3 ")]');
    const told = await firefox.evaluate(NARRATION);
    assert.doesNotMatch(told, /about to start/);
    await firefox.click(button("Share"));
    await firefox.find(button("Copy"));
    const link = await firefox.evaluate('document.querySelector("#share input").value');

    goOffline();
    // WebDriver's own reload is a forced one, which goes past the service worker.
    await firefox.open("about:blank");
    await firefox.open(`${site}#playground/ring`);
    await firefox.find(`${EDITOR}[contains(., "/* mine */")]`);
    await firefox.open(link);
    await firefox.find('//h1[. = "A shared run"]');
    await firefox.find('//*[@aria-label = "Result"]');
    assert.equal(await firefox.evaluate(NARRATION), told);
  });
});
