/** Makes puzzles, and says whether one with regions is a proper one. */

import type { JSX } from "preact";

import {
  type Board,
  emptied,
  LARGEST_PLAYED,
  newGame,
  played,
  randomSeed,
  RULES_OF_REGIONS,
  side,
} from "../board";
import { type Perform, useJob } from "../engine/useJob";
import { BoardPicture } from "../parts/BoardPicture";
import { Button, Card, JobStatus, Select, Toggle } from "../parts/controls";
import { current, edit, set, type State, tell } from "../state";
import { capitalised, columnsOf, contentsOf } from "../words";
import { draftOf } from "./RegionEditor";

const DIFFICULTIES = ["easy", "medium", "hard"];

/** Calls `start` with the board, if a puzzle can have its shape. */
function ifSquare(start: (board: Board) => void): void {
  const { board } = current().game;
  if (board.height === board.width && board.numqueens === board.height) start(board);
  else tell("a puzzle needs a square board, with a queen for each row");
}

export function Puzzles({ state, perform }: { state: State; perform: Perform }): JSX.Element {
  const { game, difficulty } = state;
  const make = (clues: string): void =>
    ifSquare(({ height, rules, regions }) => {
      // Rules that nobody chose give way to the usual ones for these clues.
      const chosen = rules === (regions ? RULES_OF_REGIONS : "classic") ? null : rules;
      const request = { size: height, rules: chosen, clues, difficulty, seed: randomSeed() };
      perform({ ask: "puzzle", ...request }, (board) => edit(() => newGame(board)));
    });
  const hasMoves = game.queens.length + game.crosses.length > 0;

  return (
    <Card title="Puzzle">
      {side(game.board) <= LARGEST_PLAYED && (
        <>
          <div class="row fields">
            <Select
              label="Difficulty"
              value={difficulty}
              options={DIFFICULTIES.map((it) => [it, capitalised(it)])}
              onChange={(difficulty) => set({ difficulty })}
            />
            <Button isPrimary onClick={() => make("regions")}>
              Region puzzle
            </Button>
          </div>
          <div class="row">
            <Button onClick={() => make("queens")}>Queen puzzle</Button>
            <Button onClick={() => make("blocks")}>Block puzzle</Button>
          </div>
          <Button onClick={() => ifSquare((board) => set({ draft: draftOf(board) }))}>
            Paint or paste regions
          </Button>
        </>
      )}
      <div class="row">
        <Button onClick={hasMoves && (() => edit((game) => newGame(played(game))))}>
          Moves to clues
        </Button>
        <Button onClick={contentsOf(game.board) !== "" && (() => edit(emptied))}>
          Empty board
        </Button>
      </div>
    </Card>
  );
}

export function RegionCard({ state: { game, wantsLetters } }: { state: State }): JSX.Element {
  const { board } = game;
  const job = useJob({ ask: "page", board, unique: false, skip: "0", length: 2 });
  const found = job.status === "done" ? job.reply : undefined;
  const amount =
    found && ["no solution", "one solution", "several solutions, such as these"][found.length];

  return (
    <Card title="Regions">
      <p role="status" aria-busy={job.status === "busy"}>
        {amount && `This puzzle has ${amount}.`}
      </p>
      {found?.length === 2 && (
        <div class="row">
          {found.map((queens) => (
            <BoardPicture
              key={String(queens)}
              {...{ board, queens }}
              label={`Columns ${columnsOf(board, queens)}`}
            />
          ))}
        </div>
      )}
      <JobStatus job={job} label="Solving" />
      <Toggle
        label="Show the regions’ letters"
        isOn={wantsLetters}
        onChange={(wantsLetters) => set({ wantsLetters })}
      />
      <p id="keys" class="quiet">
        One tap, or Enter, crosses a square out, and a second places a queen. Drag to cross out
        many. Arrows move.
      </p>
    </Card>
  );
}
