// The JSON that passes between the page and the server. It is private to the two.

export type Side = "L" | "R";
export type Winner = Side | "draw";
export type Result = "win" | "draw" | "loss";

export interface Step {
  side: Side;
  name: string;
}

/** An expression, and the moves made from it. */
export interface Stage {
  expression: string;
  line: Step[];
}

/** A move. `spots` are the things that it changes in the picture of component `part`. */
export interface Row extends Step {
  label: string;
  part: number;
  spots: number[];
  /** Whether those spots have the same numbers after the move. */
  keepsSpots: boolean;
  result?: Result;
}

/** A meaning for clicks on the picture. */
export interface Tool {
  /** The name of the change that a click asks for. */
  change: string;
  label: string;
  advice: string;
}

/** What the editor offers for one component. */
export interface Palette {
  part: number;
  symbols: string[];
  tools: Tool[];
  buttons: [label: string, change: Change][];
}

/** A set-up of a board game that play cannot reach, and so has no expression. */
export interface Draft {
  is: "draft";
  cells: string;
  svg: string;
  reason: string;
}

export interface Scene {
  is: "scene";
  kind: "sum" | "board" | "other";
  sides: Record<Side, string>;
  /** The moves that led here. */
  trail: Row[];
  rules: string[];
  palettes: Palette[];
  /** Who is to move, in a board game. */
  mover?: Side;
  svg?: string;
  /** Why there is no picture. */
  undrawn?: string;
}

export interface Moves {
  is: "moves";
  side: Side;
  rows: Row[];
  count: number;
  mayBePartial: boolean;
  /** The result, if the game is over with `side` to move. */
  winner: Winner | null;
}

export interface Items {
  is: "items";
  items: { text: string; expression: string | null }[];
  count: number;
  areGames: boolean;
}

export interface Fits {
  is: "fits";
  count: number;
  /** The moves that fit, unless they are many. */
  rows: Row[];
  spots: number[];
}

export interface Failure {
  is: "error";
  message: string;
  hint?: string | null;
  /** A place in the expression, in UTF-16 units. */
  span?: [number, number] | null;
  /** Whether a limit stopped the work. */
  stopped?: boolean;
}

export type Note = Step & { is: "note"; result?: Result; value?: string };

export type Reply =
  | Scene
  | Moves
  | Items
  | Fits
  | Draft
  | Note
  | Failure
  | { is: "position"; text: string }
  | { is: "value"; text: string }
  | { is: "working"; text: string }
  | { is: "text"; text: string }
  | { is: "outcome"; letter: string; text: string }
  | { is: "winner"; winner: Winner }
  | { is: "fact"; label: string; text: string }
  | { is: "further"; row: Row }
  | { is: "advice"; row: Row; isGuess: boolean }
  | { is: "progress"; positions: number }
  | { is: "done" };

/** The name of a change, alone or with its spots and symbol. */
export type Change = string | Record<string, number | [number, number | string]>;

export type Catalogue = {
  heading: string;
  games: { name: string; rules: string; expression: string }[];
}[];
