import assert from "node:assert/strict";
import { test } from "node:test";
import { withSite } from "./harness.js";
import { button, marks, narration, position, told, withExample } from "./page-helpers.js";

test("the first visit opens the first lesson, ready to step", () =>
  withSite({}, async (page) => {
    await told(page, "Press Step");
    assert.equal(await page.title(), "Why not just share memory? · Underpass");
    await button(page, "Step").click();
    await told(page, "Core 0 reads");
    assert.equal(await narration(page).count(), 1);
  }));

test("an open prediction hides the rest of the run", () =>
  withSite({ hash: "#lesson/handshake" }, async (page) => {
    await told(page, "Press Step");
    await page.keyboard.press("End");
    await told(page, "raises sent[0]");
    assert.match(await page.locator(".step-count").textContent(), /of \?$/);
    assert.doesNotMatch(await page.locator(".lanes").textContent(), /get|ready/);
    assert.equal(await page.getByRole("region", { name: "Result" }).count(), 0);
  }));

test("every view follows Step and Back", () =>
  withExample("ping-pong", async (page) => {
    for (let step = 0; step < 4; step++) await button(page, "Step").click();
    await told(page, "Core 0 raises sent[0] in core 1’s MPB");
    assert.equal(await page.locator(".cargo").textContent(), "sent[0] = 1");
    assert.match(await page.locator(".distance").textContent(), /^5 hops/);
    assert.deepEqual(await narration(page).locator(".unbroken").allTextContents(), ["Core 0", "core 1’s"]);
    assert.equal(await page.locator(".flag.current").textContent(), "sent[0]0→1");
    assert.deepEqual(await marks(page), [
      "core 0: RCCE_send(ball, size, 1);",
      "core 1: RCCE_recv(ball, size, 0);",
    ]);

    await page.getByRole("tab", { name: "Library source" }).click();
    await page.locator(".line-mark:visible", { hasText: "raise(" }).waitFor();
    await button(page, "Back").click();
    await told(page, "Core 0 puts 1,024 B");
    await narration(page).locator(".unbroken", { hasText: "1,024 B" }).waitFor();
    await page.locator(".line-mark:visible", { hasText: "put(" }).waitFor();
    assert.equal(await page.locator(".flag.up").count(), 0);
  }));

test("keys step, change the depth and play, but not while typing", () =>
  withExample("ping-pong", async (page) => {
    const steps = async () => Number(await position(page).getAttribute("max"));
    const byProtocol = await steps();
    await page.keyboard.press("1");
    assert.ok((await steps()) < byProtocol);
    await page.keyboard.press("3");
    assert.ok((await steps()) > byProtocol);
    for (const key of ["2", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    assert.equal(await position(page).inputValue(), "1");

    await page.keyboard.press("Space");
    await button(page, "Pause").waitFor();
    for (let faster = 0; faster < 4; faster++) await page.keyboard.press("]");
    await told(page, "the run is over");
    await button(page, "Play").waitFor();

    await page.keyboard.press("?");
    await page.getByText("Play or pause").waitFor();
    await page.keyboard.press("Escape");
    await page.locator(".cm-content").click();
    for (const key of ["Home", "ArrowLeft", "1", "Space"]) await page.keyboard.press(key);
    assert.equal(await position(page).inputValue(), String(byProtocol));
  }));

test("the slider and the timeline seek, and the timeline zooms and pans", () =>
  withExample("pipelined", async (page) => {
    await position(page).fill("3");
    await told(page, "Core 0 puts piece 1 of 3");

    const block = await page.locator(".block-label", { hasText: "get 2" }).first().boundingBox();
    const [x, y] = [block.x + block.width / 2, block.y + block.height / 2];
    await page.mouse.click(x, y);
    await told(page, "Core 1 gets piece 2 of 3");

    const firstTick = () => page.locator(".tick").first().textContent();
    await page.mouse.wheel(0, -400);
    await page.locator(".lanes.zoomed").waitFor();
    const zoomed = await firstTick();
    await page.mouse.down();
    await page.mouse.move(x - 150, y, { steps: 3 });
    await page.mouse.up();
    assert.ok(parseFloat(await firstTick()) > parseFloat(zoomed));
    await told(page, "Core 1 gets piece 2 of 3");
    await page.keyboard.press("0");
    assert.equal(await firstTick(), "0 µs");
  }));

test("a clicked core stays in view, and the inspector shows it at this step", () =>
  withExample("ring", async (page) => {
    await button(page, "Core 5").click();
    await page.getByRole("article", { name: "Core 5 and its MPB" }).waitFor();
    await page.getByText("Inspector", { exact: true }).click();
    const sum = page.locator(".variable > summary", { hasText: /^sum/ });
    await position(page).fill("3");
    await sum.filter({ hasText: /^sum0$/ }).waitFor();
    await position(page).fill("62");
    await sum.filter({ hasText: /^sum15$/ }).waitFor();
    await page.getByText("MPB bytes").click();
    await page.locator(".raw-memory pre", { hasText: "0f 00 00 00" }).waitFor();
  }));

for (const [width, height] of [[1280, 720], [1920, 1080], [390, 800]]) {
  test(`nothing sticks out at ${width}×${height}`, () =>
    withExample(
      "wait-list",
      async (page) => {
        await position(page).fill("14");
        const parts = "html, .header, .controls, .narration, .stage, .card, .flag-name, .workbench-bar";
        const tooWide = (all) =>
          all.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.className);
        assert.deepEqual(await page.locator(parts).evaluateAll(tooWide), []);
        const step = await button(page, "Step").boundingBox();
        assert.ok(step.y + step.height <= height);
      },
      { viewport: { width, height } },
    ));
}

for (const [reducedMotion, moves] of [["no-preference", true], ["reduce", false]]) {
  test(`a transfer ${moves ? "travels its route" : "appears at its end with reduced motion"}`, () =>
    withExample(
      "ping-pong",
      async (page) => {
        // Held at its start, however long the test takes to look.
        await page.addStyleTag({ content: ".cargo { animation-play-state: paused }" });
        await position(page).fill("4");
        await told(page, "Core 0 raises sent[0]");
        const [left, right] = await page.locator(".cargo").evaluate((cargo) => {
          const start = cargo.getBoundingClientRect().x;
          cargo.getAnimations().forEach((animation) => animation.finish());
          return [start, cargo.getBoundingClientRect().x];
        });
        assert.equal(right - left > 100, moves);
      },
      { reducedMotion },
    ));
}

test("a link to a late example scrolls the list of examples to it", () =>
  withExample("mpi-farm", async (page) => {
    const list = page.getByRole("navigation", { name: "Examples" });
    const [shown, entry] = [await list.boundingBox(), await list.locator("[aria-current]").boundingBox()];
    assert.ok(entry.y >= shown.y && entry.y + entry.height <= shown.y + shown.height + 1);
  }));
