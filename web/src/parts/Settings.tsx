/** The shape and the rules of the shared board. */

import type { JSX } from "preact";

import { type Board, resized, RULES_OF_REGIONS, side } from "../board";
import { edit, editBoard, tell } from "../state";
import { Button, Card, NumberField, Select, TextField } from "./controls";

const LARGEST_SIDE = 1000;

/** Some rules to choose from, as the engine prints them, each with a name and an explanation. */
const EXAMPLES = [
  ["classic", "Classic", ""],
  ["toroidal", "Toroidal", "Diagonals wrap around the edges."],
  ["superqueens", "Superqueens", "A queen also attacks as a knight does."],
  ["queen + ride(1,2)", "Nightriders", "A queen also repeats a knight’s move in a straight line."],
  [RULES_OF_REGIONS, "No touching", "Queens share no row or column, and do not touch."],
  ["rook + rising", "Semi-queens", "A queen has only the diagonals shaped like /."],
] as const;
const OTHER = "Add up rook, rising, falling, leap(a,b), ride(a,b) and torus.";

export function Settings({ board }: { board: Board }): JSX.Element {
  const { height, width, numqueens } = board;
  const shorter = Math.min(height, width);
  const field = (
    label: string,
    value: string,
    most: number,
    change: (to: number) => void,
  ): JSX.Element => (
    <NumberField
      label={label}
      value={value}
      onError={tell}
      onChange={(to) =>
        to >= 1 && to <= most ? change(Number(to)) : tell(`“${label}” goes from 1 to ${most}`)
      }
    />
  );
  const example = EXAMPLES.find(([rules]) => rules === board.rules);
  const options = [...EXAMPLES, ...(example ? [] : [[board.rules, "Other"] as const])];
  // A field that loses the focus to a button has changed the board already.
  const resize = (to: (board: Board) => [number, number]): boolean =>
    edit((game) => resized(game, ...to(game.board)));
  const grow = (by: number): boolean => resize(({ height, width }) => [height + by, width + by]);

  return (
    <Card title="Board">
      <div class="row fields">
        <Button label="Smaller board" onClick={shorter > 1 && (() => grow(-1))}>
          −
        </Button>
        {field("Size", height === width ? `${height}` : "", LARGEST_SIDE, (to) =>
          resize(() => [to, to]),
        )}
        <Button label="Larger board" onClick={side(board) < LARGEST_SIDE && (() => grow(1))}>
          +
        </Button>
        <Select
          label="Rules"
          value={board.rules}
          options={options.map(([rules, name]) => [rules, name])}
          onChange={(rules) => editBoard({ rules })}
        />
      </div>
      <div class="row fields">
        <TextField
          label="Piece"
          value={board.rules === "classic" ? "queen" : board.rules}
          onChange={(rules) => editBoard({ rules })}
        />
      </div>
      <p class="quiet">{example?.[2] || OTHER}</p>
      <div class="row fields">
        {field("Rows", `${height}`, LARGEST_SIDE, (to) => resize(({ width }) => [to, width]))}
        {field("Columns", `${width}`, LARGEST_SIDE, (to) => resize(({ height }) => [height, to]))}
        {field("Queens", `${numqueens}`, shorter, (to) => editBoard({ numqueens: to }))}
      </div>
    </Card>
  );
}
