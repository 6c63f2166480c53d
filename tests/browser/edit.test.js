// The board editor.

import assert from "node:assert/strict";

import { evaluate, pageTest } from "./harness.js";

pageTest("editing a Domineering board changes its value", async (explorer, page) => {
  await page.getByLabel("Ruleset").selectOption({ label: "domineering" });
  await explorer.shows("#value", "{2|-1/2}");
  await explorer.press("Edit");
  const changes = [
    [() => explorer.click(0), "#..|..."],
    [() => explorer.press("Add row"), "#..|...|..."],
    [() => explorer.press("Remove column"), "#.|..|.."],
    [() => explorer.click(0), "..|..|.."],
    [() => page.goBack(), "#.|..|.."],
  ];
  for (const [change, rows] of changes) {
    await change();
    await explorer.holds(`domineering("${rows}")`);
    await explorer.shows("#value", evaluate(`domineering("${rows}")`));
  }
});

pageTest("quick clicks on a cell go through its symbols", async (explorer) => {
  await explorer.explore('amazons("x..o")');
  await explorer.press("Edit");
  await explorer.spot(1).evaluate((cell) => {
    for (let i = 0; i < 3; i++) cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });
  await explorer.holds('amazons("xo.o")');
});

pageTest("a word is edited by its letters, and has no rows", async (explorer, page) => {
  await explorer.explore("LLRL");
  await explorer.press("Edit");
  await explorer.click(0);
  await explorer.holds("RLRL");
  assert.equal(await page.getByText("Add row").count(), 0);
});

pageTest("an edit that cannot be made says why", async (explorer) => {
  await explorer.explore("cram(1, 2)");
  await explorer.press("Edit");
  await explorer.press("Remove row");
  await explorer.shows("#notice", "A board keeps at least one row and one column.");
});
