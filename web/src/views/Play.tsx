/** The view Play: place queens, and see what is left. */

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { type Game, has, isClue, LARGEST_PLAYED, newGame, randomSeed, side } from "../board";
import { useAction, useJob } from "../engine/useJob";
import { BoardPicture, Fitted } from "../parts/BoardPicture";
import { Button, Card, JobStatus, Segments, Toggle } from "../parts/controls";
import { CountCard } from "../parts/CountCard";
import { PlayBoard } from "../parts/PlayBoard";
import { Save } from "../parts/Save";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import { current, edit, type Props, redo, set, undo } from "../state";
import { counted } from "../words";
import { type Advice, advice, situation } from "./captions";
import { Puzzles, RegionCard } from "./Puzzles";
import { RegionEditor } from "./RegionEditor";

function onKeyDown(event: KeyboardEvent): void {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  if (!["z", "y"].includes(key) || (event.target as Element).matches("input[inputmode]")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** A move on queens that are on show makes them the player's. */
function move(change: (game: Game) => Game): void {
  const { shown } = current();
  edit((game) => {
    if (!shown) return change(game);
    const queens = shown.filter((at) => !isClue(game.board, at));
    return change({ ...game, queens, crosses: game.crosses.filter((at) => !has(queens, at)) });
  });
}

export function Play(props: Props): JSX.Element {
  const { draft } = props.state;
  return draft === null ? <Playing {...props} /> : <RegionEditor draft={draft} />;
}

function Playing(props: Props): JSX.Element {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
  const { state, board } = props;
  const { game, shown, seed } = state;
  const isPlayed = side(board) <= LARGEST_PLAYED;
  const seen = useMemo(() => (shown ? { ...board, init: shown } : board), [board, shown]);
  const attacks = useJob({ ask: "attacks", board: seen });
  const shares = useJob(state.wantsShares && isPlayed && !shown ? { ask: "shares", board } : null);
  const drawn = useJob(isPlayed || shown ? null : { ask: "solve", board, seed });
  const [perform, action] = useAction(game);
  // A remark goes when the position does.
  const [remark, setRemark] = useState<Advice & { on: unknown }>();
  const told = remark?.on === seen ? remark : undefined;
  const advise = (advice: Advice): void => setRemark({ ...advice, on: seen });

  const conflict = attacks.status === "done" ? attacks.reply?.conflict : undefined;
  const solution = drawn.status === "done" ? drawn.reply?.queens : undefined;
  const queens = solution ?? seen.init;
  const lacksClue = game.board.init.some((at) => !has(seen.init, at));
  const hint = (): void => perform({ ask: "hint", ...game }, (reply) => advise(advice(reply)));
  const complete = (): void =>
    perform({ ask: "solve", board, seed: randomSeed() }, ({ queens }) =>
      queens
        ? set({ shown: queens })
        : advise({ text: "There is no way to finish from here. Ask for a hint." }),
    );
  const found = solution ? "One solution." : solution === null ? "There is no solution." : "";
  const caption =
    !isPlayed && !shown
      ? `${found} Boards up to ${LARGEST_PLAYED} × ${LARGEST_PLAYED} can be played.`
      : lacksClue
        ? "A queen that the board places is missing."
        : (told?.text ?? situation(seen, shown !== null, conflict));
  const hasMoves = game.queens.length + game.crosses.length > 0;

  return (
    <Screen
      caption={caption}
      isBusy={attacks.status === "busy"}
      isError={Boolean(conflict) && !told}
      stage={
        <Fitted board={board}>
          {(unit) =>
            isPlayed ? (
              <PlayBoard
                {...{ game, queens, unit }}
                edit={move}
                onClue={() => advise({ text: "That is a clue, and stays." })}
                tool={state.tool}
                attacks={attacks.reply}
                shares={shares.reply}
                hasLetters={state.wantsLetters}
                hint={told}
              />
            ) : (
              <BoardPicture
                {...{ board, queens, unit }}
                lines={attacks.reply?.lines}
                label={`Board of ${board.height} by ${board.width}, with ${counted(queens.length, "queen")}`}
              />
            )
          }
        </Fitted>
      }
      actions={
        <>
          <div class="row">
            {shown ? (
              <>
                <Button isPrimary onClick={() => set({ shown: null })}>
                  Back to my board
                </Button>
                <Button onClick={() => move((game) => game)}>Keep these queens</Button>
              </>
            ) : (
              <>
                <Button onClick={state.past.length > 0 && undo}>Undo</Button>
                <Button onClick={state.future.length > 0 && redo}>Redo</Button>
                <Button onClick={hasMoves && (() => edit((game) => newGame(game.board)))}>
                  Clear
                </Button>
                {isPlayed ? (
                  <>
                    <Button onClick={complete}>Complete</Button>
                    <Button
                      isPrimary
                      onClick={told?.follow ? () => told.follow && move(told.follow) : hint}
                    >
                      {told?.follow ? "Do it" : "Hint"}
                    </Button>
                  </>
                ) : (
                  <Button isPrimary onClick={() => set({ seed: randomSeed() })}>
                    Another
                  </Button>
                )}
              </>
            )}
          </div>
          <JobStatus job={isPlayed ? action : drawn} label="Searching" />
        </>
      }
    >
      {board.regions && <RegionCard state={state} />}
      <CountCard board={board}>
        <p class="quiet safe">{attacks.reply ? counted(attacks.reply.safe, "safe square") : "…"}</p>
        <JobStatus job={attacks} label="Finding the attacked squares" />
        {isPlayed && (
          <Toggle
            label="Show each square’s share"
            isOn={state.wantsShares}
            onChange={(wantsShares) => set({ wantsShares })}
          />
        )}
        {shares.reply && !shares.reply.counts && <p class="quiet">The shares are approximate.</p>}
        <JobStatus job={shares} label="Finding the shares" />
      </CountCard>
      {isPlayed && !board.regions && (
        <Card title="Moves">
          <Segments
            label="What a click puts down"
            value={state.tool}
            onChange={(tool) => set({ tool })}
            options={[
              ["queens", "Place queens"],
              ["crosses", "Cross out"],
            ]}
          />
          <p id="keys" class="quiet keys">
            Arrows move, Enter places, B crosses out, and Shift with an arrow moves a queen.
          </p>
        </Card>
      )}
      <Puzzles state={state} perform={perform} />
      <Settings board={board} />
      <Save board={board} shown={{ ...board, init: queens }} />
    </Screen>
  );
}
