// What a click on the board does: it names a move, or in the editor it changes a cell.

import { opponent, stageOf } from "./address.js";
import { markSpots, startBoard } from "./board.js";
import { announce, button, byId, find, make, number } from "./dom.js";
import { moveButton } from "./moves.js";
import { Task, askText } from "./server.js";
import { complain } from "./status.js";

/** @import { Spot } from "./board.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Change, Fits, Palette, Scene } from "./protocol.js" */

const prompt = byId("prompt");
const toggle = find("#edit", HTMLButtonElement);

/** @type {[string, Change][]} */
const RESIZINGS = [
  ["Add row", "addRow"],
  ["Remove row", "removeRow"],
  ["Add column", "addColumn"],
  ["Remove column", "removeColumn"],
];

export class Clicks {
  #isEditing = false;
  /** @type {Palette[]} */
  #palettes = [];
  #hasBoard = false;
  /** The spots clicked towards a move. */
  #picked = { part: 0, spots: /** @type {number[]} */ ([]) };
  /** Clicks are served in turn, each on the position that the one before has left. */
  #queue = Promise.resolve();

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    startBoard(
      (spot) => this.#click(spot),
      (spot, key) => this.#type(spot, key),
    );
    toggle.onclick = () => {
      this.#isEditing = !this.#isEditing;
      this.#showTools();
      this.clear();
      explorer.sync();
    };
  }

  get isEditing() {
    return this.#isEditing;
  }

  /** @param {Scene} scene */
  reset({ palettes, svg, kind }) {
    const isSame = JSON.stringify(palettes) === JSON.stringify(this.#palettes);
    this.#palettes = palettes;
    this.#hasBoard = svg !== undefined && kind !== "other";
    this.#isEditing &&= palettes.length > 0;
    toggle.hidden = palettes.length === 0;
    // New buttons would lose the focus.
    if (!isSame) this.#showTools();
    this.clear();
  }

  /** Forgets the clicks towards a move. */
  clear() {
    this.#picked.spots = [];
    markSpots("picked");
    markSpots("possible");
    const advice = this.#isEditing
      ? "Click a cell to change it, or type a symbol on it."
      : "Click the board to move.";
    prompt.replaceChildren(advice);
    prompt.hidden = !this.#hasBoard;
  }

  #showTools() {
    toggle.ariaPressed = `${this.#isEditing}`;
    const tools = this.#palettes.map(({ part, symbols, hasRows }) =>
      make(
        "div",
        { className: "tools" },
        this.#palettes.length > 1 ? `Part ${part + 1}:` : "",
        ...symbols.map((symbol) => make("kbd", {}, symbol)),
        ...RESIZINGS.filter(([text]) => hasRows || !text.endsWith("row")).map(([text, change]) =>
          button(text, () => this.#edit(part, change)),
        ),
      ),
    );
    byId("editor").replaceChildren(...(this.#isEditing ? tools : []));
  }

  /** @param {() => Promise<void>} serve */
  #enqueue(serve) {
    this.#queue = this.#queue.then(serve);
  }

  /** @param {Spot} spot */
  #click({ part, spot }) {
    if (this.#isEditing) this.#edit(part, { cycle: spot });
    else if (this.#hasBoard) this.#enqueue(() => this.#pick(part, spot));
  }

  /**
   * @param {Spot} spot
   * @param {string} key
   */
  #type({ part, spot }, key) {
    const symbols = this.#palettes.find((palette) => palette.part === part)?.symbols ?? [];
    const symbol = [key, key.toUpperCase()].find((symbol) => symbols.includes(symbol));
    if (!this.#isEditing || symbol === undefined) return false;
    this.#edit(part, { put: [spot, symbol] });
    return true;
  }

  /**
   * @param {number} part
   * @param {Change} change
   */
  #edit(part, change) {
    this.#enqueue(async () => {
      const stage = stageOf(this.explorer.state);
      const answer = await askText("Editing", "edit", { stage, part, change }).answer;
      if (typeof answer === "string") this.explorer.open(answer);
      else complain(answer);
    });
  }

  /**
   * @param {number} part
   * @param {number} spot
   */
  async #pick(part, spot) {
    const { state, scene } = this.explorer;
    if (this.explorer.isEngineDue || this.explorer.hasEnded) return;
    const earlier = part === this.#picked.part ? this.#picked.spots : [];
    const mayEither = scene?.kind === "sum" && state.engine === null;
    const sides = mayEither ? [state.turn, opponent(state.turn)] : [state.turn];
    // A spot that does not go with the earlier ones starts afresh, and a repeated one ends the move.
    const isRepeat = earlier.includes(spot);
    const attempts = [[...earlier, spot], ...(earlier.length > 0 && !isRepeat ? [[spot]] : [])];
    for (const spots of attempts) {
      /** @type {Fits[]} */
      const found = [];
      const body = { stage: stageOf(state), sides, part, spots };
      const failure = await new Task("Finding the move", "pick", body, (reply) => {
        if (reply.is === "fits") found.push(reply);
      }).ended;
      if (failure) return complain(failure);
      if (found[0]) return this.#offer(found[0], part, [...new Set(spots)]);
    }
    this.clear();
    if (!isRepeat) this.#say("There is no move there.");
  }

  /**
   * @param {Fits} fits
   * @param {number} part
   * @param {number[]} spots
   */
  #offer({ count, rows, spots: possible }, part, spots) {
    const { play } = this.explorer;
    if (count === 1 && rows[0]) {
      this.clear();
      return play(rows[0]);
    }
    this.#picked = { part, spots };
    markSpots("picked", part, spots);
    markSpots("possible", part, possible);
    this.#say(`${number(count)} moves fit. Click further${rows.length > 0 ? ", or choose:" : "."}`);
    prompt.append(...rows.map((row) => moveButton(row, play)));
  }

  /** @param {string} text */
  #say(text) {
    prompt.replaceChildren(text);
    announce(text);
  }
}
