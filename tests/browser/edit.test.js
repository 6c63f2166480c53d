// The board editor.

import assert from "node:assert/strict";

import { evaluate, eventually, pageTest } from "./harness.js";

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

/**
 * Edits a game. A step is a list of buttons to press and spots to click, then the expression that
 * must result, and then its value, which comes from theory.
 */
function editTest(name, game, steps) {
  pageTest(name, async (explorer) => {
    await explorer.explore(game);
    await explorer.press("Edit");
    for (const [actions, expression, value] of steps) {
      for (const action of actions) {
        await (typeof action === "string" ? explorer.press(action) : explorer.click(action));
      }
      await explorer.holds(expression);
      await explorer.settled();
      await explorer.shows("#value", evaluate(value));
    }
  });
}

editTest("Hackenbush is coloured, cut down and grown again", 'hackenbush("0-1:l,1-2:r")', [
  [[4], 'hackenbush("0-1:l,1-2:e")', "1 + *"],
  [[4], 'hackenbush("0-1:l,1-2:l")', "2"],
  [["Remove", 3], 'hackenbush("")', "0"],
  [["Grow", 0], 'hackenbush("0-1:l")', "1"],
  [["Join", 1, 1], 'hackenbush("0-1:l,1-1:l")', "2"],
]);

editTest("a vertex of Col goes through its tints", "col(path(2))", [
  [[1], 'col("0-1", ".l")', "1/2"],
  [[1], 'col("0-1", ".r")', "-1/2"],
  [["Remove", 2], 'col("0,1", ".r")', "-1 + *"],
]);

// Node Kayles on a path is Dawson's chess, whose values start 0, 1, 1, 2, 0.
editTest("a vertex of Node Kayles is added, joined and removed", "node_kayles(path(3))", [
  [["Add vertex"], 'node_kayles("0-1,1-2,3")', "*3"],
  [["Join", 2, 3], 'node_kayles("0-1,1-2,2-3")', "0"],
  [["Remove", 0], 'node_kayles("1-2,2-3")', "*2"],
]);

editTest("a chain grows as a Nim heap does", 'poset("a<b")', [
  [[1], 'poset("a<b, b<c")', "*3"],
  [["Remove", 1], 'poset("a<c")', "*2"],
]);

editTest("heaps gain and lose counters, and come and go", "nim([1, 2])", [
  [[64], "nim([1, 3])", "*2"],
  [["One fewer", 0], "nim([0, 3])", "*3"],
  [["One more", 0], "nim([1, 3])", "*2"],
  [["Add heap"], "nim([1, 3, 1])", "*3"],
  [["Remove heap", 64], "nim([1, 1])", "0"],
]);

// A bar in the shape of an L is two Nim heaps, and one of two rows that differ by 1 is lost.
editTest("Chomp is bitten, filled and resized", "chomp(2, 3)", [
  [[4], "chomp([3, 1])", "*3"],
  [["Add row"], "chomp([3, 1, 1])", "0"],
  [["Remove row"], "chomp([3, 1])", "*3"],
  [[4], "chomp([3, 2])", "0"],
]);

editTest("a cake gains and loses rows and columns", "cutcake(2, 3)", [
  [["Add column"], "cutcake(2, 4)", "1"],
  [["Remove row"], "cutcake(1, 4)", "3"],
]);

pageTest("a graph is edited by keys alone", async (explorer, page) => {
  await explorer.explore('snort("a-b,c")');
  await page.getByRole("button", { name: "Edit" }).press("Enter");
  await page.getByRole("button", { name: "Join" }).press("Enter");
  await explorer.spot(0).focus();
  const steps = [
    [["PageDown", "Enter", "PageDown", "Enter"], 'snort("a-b,b-c")', "+-2"],
    [["Delete"], 'snort("a-b")', "+-1"],
    [["PageUp", "l"], 'snort("a-b", ".l")', "{1|0}"],
  ];
  for (const [keys, expression, value] of steps) {
    for (const key of keys) await page.keyboard.press(key);
    await explorer.holds(expression);
    await explorer.settled();
    await explorer.shows("#value", evaluate(value));
  }
});

pageTest("a board game passes through set-ups that play cannot reach", async (explorer, page) => {
  await explorer.explore("tictactoe()");
  await explorer.shows("#answers", /draw/i);
  await explorer.press("Edit");
  await explorer.click(4);
  await explorer.holds('position(tictactoe(), "...|.x.|...")');
  await explorer.settled();
  await explorer.click(1);
  await explorer.shows("#prompt", /x has 2 stones and o has 0/);
  assert.equal(await page.locator("#answers").isVisible(), false);
  await explorer.click(1);
  await explorer.holds('position(tictactoe(), ".o.|.x.|...")');
  // Answering the centre at a side loses.
  await explorer.shows("#answers", /x wins/);
});

for (const game of ["hex(3)", "cube(3)", "fifteen()"]) {
  pageTest(`a draft of ${game} is drawn, and can be discarded`, async (explorer) => {
    await explorer.explore(game);
    await explorer.press("Edit");
    const name = () => explorer.spot(8).getAttribute("aria-label");
    const empty = await name();
    await explorer.spot(8).press("o");
    await explorer.shows("#prompt", /x has 0 stones and o has 1/);
    assert.notEqual(await name(), empty);
    await explorer.press("Discard");
    await eventually(name, empty);
    await explorer.shows("#answers", game === "fifteen()" ? /draw/i : /x wins/);
  });
}

pageTest("with the answers off, a word's picture does not say who wins", async (explorer, page) => {
  const picture = () => page.locator("#board").textContent();
  await explorer.explore("LLRL");
  assert.match(await picture(), /wins/);
  await page.getByLabel("Show answers").uncheck();
  await eventually(async () => /wins/.test(await picture()), false);
  assert.match(await picture(), /L steps up/);
});
