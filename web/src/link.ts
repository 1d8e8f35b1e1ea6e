/** What is on the screen as a link, such as `#view=play&size=6x9&place=1.2_3.5`. */

import { emptyBoard, type Game, RULES_OF_REGIONS, isClue, has, type Square } from "./board";
import { askNow } from "./engine/module";
import type { Method } from "./engine/protocol";
import { KINDS, type State, USUAL, type View, VIEWS } from "./state";
import { METHODS, SPEEDS } from "./views/methods";
import { quoted } from "./words";

const GAME_KEYS = ["size", "rules", "regions", "queens", "place", "block", "mine", "cross"];

/** One of a view's choices. Only that view's links have it, and only if it is not the usual one. */
interface Choice {
  views: View[];
  write: (state: State) => string;
  read: (text: string) => Partial<State>;
}

function numbers(text: string, form: RegExp, what: string): number[] {
  if (!form.test(text)) throw new Error(`${quoted(text)} is not ${what}`);
  return text.split(/[x._]/).map(Number);
}

function whole(text: string): number {
  return numbers(text, /^\d{1,15}$/, "a whole number")[0] ?? 0;
}

function oneOf<T>(options: readonly T[], what: string, text: string): T {
  const option = options.find((option) => String(option) === text);
  if (option === undefined) throw new Error(`there is no ${what} ${quoted(text)}`);
  return option;
}

function rank(text: string): Partial<State> {
  numbers(text, /^[1-9]\d{0,37}$/, "a solution’s number");
  return { skipped: `${BigInt(text) - 1n}` };
}

const flag = (view: View, key: "wantsShares" | "wantsLetters" | "unique"): Choice => ({
  views: [view],
  write: (state) => `${Number(state[key])}`,
  read: (text) => ({ [key]: oneOf([0, 1], "choice", text) === 1 }),
});

const CHOICES: Record<string, Choice> = {
  shares: flag("play", "wantsShares"),
  letters: flag("play", "wantsLetters"),
  seed: {
    views: ["play", "watch"],
    write: (it) => `${it.seed}`,
    read: (text) => ({ seed: whole(text) }),
  },
  method: {
    views: ["watch"],
    write: (it) => it.method,
    read: (text) => ({ method: oneOf(Object.keys(METHODS) as Method[], "method", text) }),
  },
  speed: {
    views: ["watch"],
    write: (it) => `${it.stepsPerSecond}`,
    read: (text) => ({ stepsPerSecond: oneOf(SPEEDS, "speed", text) }),
  },
  step: { views: ["watch"], write: (it) => `${it.step}`, read: (text) => ({ step: whole(text) }) },
  unique: flag("solutions", "unique"),
  rank: { views: ["solutions"], write: (it) => `${BigInt(it.skipped) + 1n}`, read: rank },
  parts: {
    views: ["code"],
    write: (it) => it.openParts.join("_") || "0",
    read: (text) => ({ openParts: numbers(text, /^\d(_\d)*$/, "a list of parts").filter(Boolean) }),
  },
  kind: {
    views: ["check"],
    write: (it) => it.kind,
    read: (text) => ({ kind: oneOf(KINDS, "kind of text", text) }),
  },
  task: {
    views: ["check"],
    write: (it) => it.task,
    read: (text) => ({
      task: oneOf(
        askNow({ ask: "judges" }).map((it) => it.name),
        "task",
        text,
      ),
    }),
  },
};

function written(squares: Square[]): string {
  const sorted = squares.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return sorted.map(([row, column]) => `${row + 1}.${column + 1}`).join("_");
}

/** The engine wrote the rules, so no value has a character that needs an escape. */
function joined(fields: [string, string][]): string {
  return fields.flatMap(([key, value]) => (value ? [`${key}=${value}`] : [])).join("&");
}

function usualRules(regions?: string[]): string {
  return regions ? RULES_OF_REGIONS : "classic";
}

/** Equal games give equal text. */
export function gameLink({ board, queens, crosses }: Game): string {
  const { height, width, rules, numqueens } = board;
  return joined([
    ["size", height === width ? `${height}` : `${height}x${width}`],
    ["rules", rules === usualRules(board.regions) ? "" : rules.replaceAll(" ", "")],
    ["regions", board.regions?.join("_") ?? ""],
    ["queens", numqueens === Math.min(height, width) ? "" : `${numqueens}`],
    ["place", written(board.init)],
    ["block", written(board.blocks)],
    ["mine", written(queens)],
    ["cross", written(crosses)],
  ]);
}

export function toLink(state: State): string {
  const choices = Object.entries(CHOICES)
    .filter(([, { views, write }]) => views.includes(state.view) && write(state) !== write(USUAL))
    .map(([key, { write }]): [string, string] => [key, write(state)]);
  const rest = joined([["show", written(state.shown ?? [])], ...choices]);
  return `#view=${state.view}&${gameLink(state.game)}${rest && `&${rest}`}`;
}

export type Linked = Partial<State> & Pick<State, "view" | "game" | "shown">;

/** What a link says, with the usual value for each choice of its view. It throws what is wrong. */
export function fromLink(hash: string): Linked {
  // A plus joins the terms of the rules, and is no space.
  const fields = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  const known = ["view", "show", ...GAME_KEYS, ...Object.keys(CHOICES)];
  for (const key of fields.keys()) {
    if (!known.includes(key)) throw new Error(`${quoted(key)} is no part of a link`);
    if (fields.getAll(key).length > 1) throw new Error(`it has ${quoted(key)} twice`);
  }
  const view = oneOf(VIEWS, "view", fields.get("view") ?? "play");
  const regions = fields.get("regions")?.split("_");
  const size = fields.get("size") ?? `${regions?.length ?? 8}`;
  const [height = 0, width = height] = numbers(size, /^\d{1,9}(x\d{1,9})?$/, "a size such as 6x9");
  const squares = (key: string): Square[] =>
    [...new Set(fields.get(key)?.split("_"))].map((text) => {
      const [row = 0, column = 0] = numbers(text, /^\d{1,9}\.\d{1,9}$/, "a square such as 3.5");
      if (Math.min(row, column) < 1 || row > height || column > width) {
        throw new Error(`the square ${text} is off the board`);
      }
      return [row - 1, column - 1];
    });

  const empty = emptyBoard(height, width);
  const wanted = fields.get("queens") ?? `${empty.numqueens}`;
  const [numqueens = 0] = numbers(wanted, /^\d{1,9}$/, "a number of queens");
  const [rules, init, blocks] = [
    fields.get("rules") ?? usualRules(regions),
    squares("place"),
    squares("block"),
  ];
  const board = askNow({
    ask: "vet",
    board: { ...empty, rules, numqueens, init, blocks, regions },
  });
  const queens = squares("mine").filter((at) => !isClue(board, at));
  const crosses = squares("cross").filter((at) => !isClue(board, at) && !has(queens, at));
  const shown = fields.has("show") && view === "play" ? squares("show") : null;

  const linked: Linked = { view, game: { board, queens, crosses }, shown };
  for (const [key, { views, write, read }] of Object.entries(CHOICES)) {
    const text = fields.get(key) ?? (views.includes(view) ? write(USUAL) : null);
    if (text !== null) Object.assign(linked, read(text));
  }
  return linked;
}
