// A narrow window, and the two themes.

import assert from "node:assert/strict";

import { pageTest } from "./harness.js";

pageTest(
  "nothing sticks out of a narrow window",
  async (explorer, page) => {
    const games = ["", "domineering(3, 4)", "hex(3)", "born_by(2)", "LRLLRRLRLLLRRLRRLRLLRLRRLR"];
    for (const game of games) {
      if (game) await explorer.explore(game);
      const overflow = () => document.documentElement.scrollWidth - window.innerWidth;
      assert.ok((await page.evaluate(overflow)) <= 0, game);
    }
  },
  { viewport: { width: 360, height: 700 } },
);

pageTest(
  "the page and its pictures follow the system's theme, or the one chosen",
  async (explorer, page) => {
    const isLight = async (selector, property) => {
      const read = (element, property) => getComputedStyle(element)[property];
      const colour = await page.locator(selector).first().evaluate(read, property);
      return Number(colour.match(/\d+/)[0]) > 128;
    };
    const theme = async () => ({
      paper: await isLight("#answers", "backgroundColor"),
      ink: await isLight("#tree .cgt-fill-ink", "fill"),
    });
    await explorer.explore("^");
    assert.deepEqual(await theme(), { paper: false, ink: true });
    await page.getByLabel("Theme").selectOption("light");
    await page.reload();
    await explorer.settled();
    assert.deepEqual(await theme(), { paper: true, ink: false });
  },
  { colorScheme: "dark" },
);
