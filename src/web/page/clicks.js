// What a click on the board does: it names a move, or it goes to the editor.

import { opponent, stageOf } from "./address.js";
import { markSpots, startBoard } from "./board.js";
import { announce, byId, number } from "./dom.js";
import { Editor } from "./editor.js";
import { moveButton } from "./moves.js";
import { Task } from "./server.js";
import { complain } from "./status.js";

/** @import { Spot } from "./board.js" */
/** @import { Explorer } from "./explorer.js" */
/** @import { Fits, Scene } from "./protocol.js" */

const prompt = byId("prompt");

export class Clicks {
  #editor;
  #hasBoard = false;
  /** The spots clicked towards a move. */
  #picked = { part: 0, spots: /** @type {number[]} */ ([]) };
  /** Clicks are served in turn, each on the position that the one before has left. */
  #queue = Promise.resolve();

  /** @param {Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    this.#editor = new Editor(explorer, (serve) => this.#enqueue(serve));
    startBoard(
      (spot) => this.#click(spot),
      (spot, key) => this.isEditing && this.#editor.type(spot, key),
    );
  }

  get isEditing() {
    return this.#editor.isOn;
  }

  /** @param {Scene} scene */
  reset(scene) {
    this.#hasBoard = scene.svg !== undefined && scene.kind !== "other";
    this.#editor.reset(scene);
    this.clear();
  }

  /** Forgets the clicks towards a move. */
  clear() {
    this.#picked.spots = [];
    markSpots("picked");
    markSpots("possible");
    prompt.replaceChildren("Click the board to move.");
    prompt.hidden = !this.#hasBoard;
    this.#editor.clear();
  }

  /** @param {() => Promise<void>} serve */
  #enqueue(serve) {
    this.#queue = this.#queue.then(serve);
  }

  /** @param {Spot} spot */
  #click(spot) {
    if (this.isEditing) this.#editor.click(spot);
    else if (this.#hasBoard) this.#enqueue(() => this.#pick(spot.part, spot.spot));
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
