// Long work: progress, cancelling, and replies that come too late.

import assert from "node:assert/strict";

import { eventually, pageTest } from "./harness.js";

pageTest("domineering(9, 9) is cancelled, and the page carries on", async (explorer, page) => {
  await explorer.enter("domineering(9, 9)");
  await explorer.shows("#moves-L .count", "72 moves");
  assert.equal(await page.locator("#board [data-spot]").count(), 81);
  await explorer.shows("#progress-text", /^Finding .* [\d,]+ positions$/);
  await explorer.press("Cancel");
  await explorer.shows("#notice", /^Cancelled/);
  await explorer.shows("#value", "not found");
  await page.waitForSelector("#progress", { state: "hidden" });
  await explorer.explore("LLRL");
  await explorer.shows("#value", "{1|1/2}");
  await explorer.shows("#notice", "");
});

pageTest("new requests cancel old ones, or the server would fill up", async (explorer) => {
  for (let columns = 12; columns < 22; columns++) {
    await explorer.enter(`domineering(12, ${columns})`);
    await explorer.shows("#moves-L .count", `${11 * columns} moves`);
  }
  await explorer.explore("1/2");
  await explorer.shows("#value", "1/2");
});

pageTest("a late reply does not replace a newer one", async (explorer, page) => {
  // The first reply is held back, and ignores being aborted.
  await page.evaluate(() => {
    const { fetch } = window;
    window.fetch = (url, options) => {
      window.fetch = fetch;
      const reply = fetch(url, { ...options, signal: null }).then((reply) => reply.text());
      return new Promise((resolve) => {
        window.release = async () => resolve(new Response(await reply));
      });
    };
  });
  await explorer.enter("5");
  await explorer.explore("7");
  await page.evaluate(async () => {
    await window.release();
    await new Promise((resolve) => setTimeout(resolve, 300));
  });
  assert.equal(await page.locator("#value").innerText(), "7");
});

pageTest("the engine guesses when told to move now", async (explorer, page) => {
  await explorer.visit("#v=1&game=domineering(12,12)&answers=off");
  await page.getByLabel("thinks up to").selectOption("1 min");
  await page.getByLabel("Engine plays").selectOption("Left");
  await explorer.press("Move now");
  await explorer.shows("#notice", /a guess/);
  await eventually(() => page.locator("#line li").count(), 2);
});
