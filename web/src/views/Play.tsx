/** The view Play: place queens, and see what is left. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { type Board, LARGEST_PLAYED, randomSeed, side, type Square } from "../board";
import type { Reply } from "../engine/protocol";
import { useAction, useJob } from "../engine/useJob";
import { BoardPicture, fitting } from "../parts/BoardPicture";
import { Button, Card, JobStatus, Segments, Toggle } from "../parts/controls";
import { CountCard } from "../parts/CountCard";
import { PlayBoard } from "../parts/PlayBoard";
import { Save } from "../parts/Save";
import { Settings } from "../parts/Settings";
import type { Shared } from "../useShared";
import { counted, sentence, squareName } from "../words";

/** A remark on one board, which goes when that board does. */
interface Advice {
  board: Board;
  text: string;
  square?: Square;
}

function advice(board: Board, { hint, squares: [square] }: Reply<"hint">): Advice {
  const onSquare = (at: Square): string =>
    hint === "place" ? `Try ${squareName(at)}.` : `Take the queen off ${squareName(at)}.`;
  const without =
    hint === "place"
      ? "Nothing is left to do."
      : board.init.length > 1
        ? "Taking off one queen is not enough."
        : "This board has no solution.";
  return { board, square, text: square ? onSquare(square) : without };
}

function situation(board: Board, conflict?: string | null): string {
  const [placed, wanted] = [board.init.length, board.numqueens];
  if (conflict) return sentence(conflict);
  if (placed === 0)
    return `Place ${counted(wanted, "queen")} so that none attacks another. Pick a square.`;
  return placed === wanted && conflict === null
    ? "Solved! No queen attacks another."
    : `${placed} of ${wanted} queens placed.`;
}

function useUndoKeys({ undo, redo }: Shared): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
      if (!["z", "y"].includes(key) || (event.target as Element).matches("input[inputmode]"))
        return;
      event.preventDefault();
      (key === "y" || event.shiftKey ? redo : undo)?.();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

export function Play(shared: Shared): JSX.Element {
  const { board, setBoard } = shared;
  const isPlayed = side(board) <= LARGEST_PLAYED;
  const [tool, setTool] = useState<"init" | "blocks">("init");
  const [wantsShares, setWantsShares] = useState(false);
  const [lastAdvice, advise] = useState<Advice>();
  const [seed, setSeed] = useState(1);
  const attacks = useJob({ ask: "attacks", board });
  const shares = useJob(wantsShares && isPlayed ? { ask: "shares", board } : null);
  const drawn = useJob(isPlayed ? null : { ask: "solve", board, seed });
  const [perform, action] = useAction(board);
  useUndoKeys(shared);

  const told = lastAdvice?.board === board ? lastAdvice : undefined;
  const conflict = attacks.status === "done" ? attacks.reply?.conflict : undefined;
  const solution = drawn.status === "done" ? drawn.reply?.queens : undefined;
  const hint = (): void => perform({ ask: "hint", board }, (reply) => advise(advice(board, reply)));
  const complete = (): void =>
    perform({ ask: "solve", board, seed: randomSeed() }, ({ queens }) =>
      queens
        ? setBoard({ ...board, init: queens })
        : advise({ board, text: "There is no way to finish this board." }),
    );
  const puzzle = (clues: string): void =>
    perform(
      { ask: "puzzle", size: side(board), rules: board.rules, clues, seed: randomSeed() },
      setBoard,
    );
  const drawnCaption = solution
    ? "One solution."
    : solution === null
      ? "There is no solution."
      : "";

  return (
    <>
      <div class="stage">
        <p
          class={conflict && !told ? "caption error" : "caption"}
          role="status"
          aria-busy={attacks.status === "busy"}
        >
          {isPlayed
            ? (told?.text ?? situation(board, conflict))
            : `${drawnCaption} Boards up to ${LARGEST_PLAYED} × ${LARGEST_PLAYED} can be played.`}
        </p>
        {isPlayed ? (
          <PlayBoard
            {...{ board, setBoard, tool }}
            attacks={attacks.reply}
            shares={shares.reply}
            hint={told?.square}
          />
        ) : (
          <div class="board" style={fitting(board.width, board.height)}>
            <BoardPicture
              board={board}
              queens={solution ?? undefined}
              lines={attacks.reply?.lines}
              label={`Board of ${board.height} by ${board.width}, with ${counted((solution ?? board.init).length, "queen")}`}
            />
          </div>
        )}
        <p id="keys" class="quiet keys" hidden={!isPlayed}>
          Arrows move, Enter places, B blocks, and Shift with an arrow moves a queen.
        </p>
      </div>
      <div class="panel">
        <CountCard board={board}>
          <p class="quiet safe">
            {attacks.reply ? counted(attacks.reply.safe, "safe square") : "…"}
          </p>
          <JobStatus job={attacks} label="Finding the attacked squares" />
          {isPlayed && (
            <Toggle label="Show each square’s share" isOn={wantsShares} onChange={setWantsShares} />
          )}
          {shares.reply && !shares.reply.counts && <p class="quiet">The shares are approximate.</p>}
          <JobStatus job={shares} label="Finding the shares" />
        </CountCard>
        <Card title="Moves">
          {isPlayed && (
            <Segments
              label="What a click puts down"
              value={tool}
              onChange={setTool}
              options={[
                ["init", "Place queens"],
                ["blocks", "Block squares"],
              ]}
            />
          )}
          <div class="row">
            <Button onClick={shared.undo}>Undo</Button>
            <Button onClick={shared.redo}>Redo</Button>
            <Button
              onClick={
                board.init.length + board.blocks.length > 0 &&
                (() => setBoard({ ...board, init: [], blocks: [] }))
              }
            >
              Clear
            </Button>
          </div>
          {isPlayed ? (
            <>
              <div class="row">
                <Button isPrimary onClick={hint}>
                  Hint
                </Button>
                <Button onClick={complete}>Complete</Button>
              </div>
              <div class="row">
                <Button onClick={() => puzzle("queens")}>Queen puzzle</Button>
                <Button onClick={() => puzzle("blocks")}>Block puzzle</Button>
              </div>
            </>
          ) : (
            <Button isPrimary onClick={() => setSeed(randomSeed())}>
              Another solution
            </Button>
          )}
          <JobStatus job={isPlayed ? action : drawn} label="Searching" />
        </Card>
        <Settings {...shared} />
        <Save board={board} shown={{ ...board, init: solution ?? board.init }} tell={shared.tell} />
      </div>
    </>
  );
}
