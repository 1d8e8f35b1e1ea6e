/** The view and the board in the address, as in `#view=play&size=6x9&place=1.2_3.5`. */

import { type Board, emptyBoard, type Square } from "./board";
import { quoted } from "./words";

export const VIEWS = ["play", "watch", "solutions", "code", "check"] as const;
export type View = (typeof VIEWS)[number];

const KEYS = ["view", "size", "rules", "queens", "place", "block"];

export function toLink(view: View, board: Board): string {
  const { height, width, rules, numqueens } = board;
  const squares = (list: Square[]): string =>
    list
      .toSorted((a, b) => a[0] - b[0] || a[1] - b[1])
      .map(([row, column]) => `${row + 1}.${column + 1}`)
      .join("_");
  const fields = Object.entries({
    view,
    size: height === width ? `${height}` : `${height}x${width}`,
    rules: rules === "classic" ? "" : rules.replaceAll(" ", ""),
    queens: numqueens === Math.min(height, width) ? "" : `${numqueens}`,
    place: squares(board.init),
    block: squares(board.blocks),
  });
  // The engine wrote the rules, so no value has a character that needs an escape.
  return `#${fields.flatMap(([key, value]) => (value ? [`${key}=${value}`] : [])).join("&")}`;
}

/** Reads the form of a link, or throws what is wrong with it. The engine checks the board itself. */
export function fromLink(hash: string): { view: View; board: Board } {
  // A plus joins the terms of the rules, and is no space.
  const fields = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  for (const key of fields.keys()) {
    if (!KEYS.includes(key)) throw new Error(`${quoted(key)} is no part of a link`);
    if (fields.getAll(key).length > 1) throw new Error(`it has ${quoted(key)} twice`);
  }
  const numbers = (text: string, form: RegExp, what: string): number[] => {
    if (!form.test(text)) throw new Error(`${quoted(text)} is not ${what}`);
    return text.split(/[x.]/).map(Number);
  };
  const squares = (key: string): Square[] =>
    (fields.get(key)?.split("_") ?? []).map((text) => {
      const [row = 0, column = 0] = numbers(text, /^\d{1,9}\.\d{1,9}$/, "a square such as 3.5");
      if (Math.min(row, column) < 1 || row > height || column > width) {
        throw new Error(`the square ${text} is off the board`);
      }
      return [row - 1, column - 1];
    });

  const name = fields.get("view") ?? "play";
  const view = VIEWS.find((view) => view === name);
  if (!view) throw new Error(`there is no view ${quoted(name)}`);
  const size = fields.get("size") ?? "8";
  const [height = 0, width = height] = numbers(size, /^\d{1,9}(x\d{1,9})?$/, "a size such as 6x9");
  const empty = emptyBoard(height, width);
  const queens = fields.get("queens") ?? `${empty.numqueens}`;
  const [numqueens = 0] = numbers(queens, /^\d{1,9}$/, "a number of queens");
  const rules = fields.get("rules") ?? empty.rules;
  const [init, blocks] = [squares("place"), squares("block")];
  return { view, board: { ...empty, rules, numqueens, init, blocks } };
}
