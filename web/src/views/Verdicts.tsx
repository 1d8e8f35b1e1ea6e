/** The verdict on each placement in a program's output, the invalid ones first. */

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

import { go } from "../address";
import { newGame } from "../board";
import type { Verdict } from "../engine/protocol";
import { type JobState, useJob } from "../engine/useJob";
import { BoardPicture, Fitted } from "../parts/BoardPicture";
import { Button, Card, Select, Toggle } from "../parts/controls";
import { current, edit, type Props, set } from "../state";
import { contentsOf, grouped, sentence } from "../words";

const PAGE_LENGTH = 6;

/** What Check shows of one kind of text. */
export interface Outcome {
  job?: JobState;
  caption?: string;
  isError?: boolean;
  stage?: ComponentChildren;
  actions?: ComponentChildren;
}

function show({ board, queens }: NonNullable<Verdict["picture"]>): void {
  if (current().isOnBoard || edit(() => newGame(board))) go("play", queens);
}

export function useVerdicts(
  { state, board }: Props,
  text: string | null,
  selectLine: (line: number) => void,
): Outcome {
  const options = {
    board: state.isOnBoard ? board : null,
    base: state.base || null,
    notation: state.notation || null,
    all: state.wantsAll,
  };
  const subject = JSON.stringify([options, text]);
  const [place, setPlace] = useState({ subject, skip: 0 });
  const skip = place.subject === subject ? place.skip : 0;
  const job = useJob(
    text === null ? null : { ask: "check", ...options, text, skip, length: PAGE_LENGTH },
  );
  if (!job.reply) return { job };
  const { passed, valid, invalid, notes, verdicts } = job.reply;
  const turn = (pages: number) => () => setPlace({ subject, skip: skip + pages * PAGE_LENGTH });

  return {
    job,
    caption: `${passed ? "Passed" : "Failed"}: ${grouped(valid)} valid, ${grouped(invalid)} invalid.`,
    isError: !passed,
    stage: (
      <>
        {notes.map((note) => (
          <p key={note} class="quiet">
            {sentence(note)}
          </p>
        ))}
        <ul class="gallery verdicts">
          {verdicts.map(({ number, line, fault, picture }) => (
            <li key={number}>
              {picture && (
                <button
                  class="thumbnail"
                  aria-label={`Open placement ${number} in Play`}
                  onClick={() => show(picture)}
                >
                  <Fitted board={picture.board}>
                    {(unit) => <BoardPicture {...picture} unit={unit} />}
                  </Fitted>
                </button>
              )}
              <p class={fault ? "error" : undefined}>
                <button class="link" onClick={() => selectLine(line)}>
                  Line {grouped(line)}
                </button>{" "}
                {fault ? `Invalid: ${fault}.` : "Valid."}
              </p>
            </li>
          ))}
        </ul>
      </>
    ),
    actions: valid + invalid > PAGE_LENGTH && (
      <div class="row">
        <Button onClick={skip > 0 && turn(-1)}>Previous</Button>
        <Button onClick={skip + PAGE_LENGTH < valid + invalid && turn(1)}>Next</Button>
      </div>
    ),
  };
}

export function VerdictOptions({ state, board }: Props): JSX.Element {
  const contents = contentsOf(board);
  return (
    <Card title="Options">
      <div class="row fields">
        <Select
          label="Columns count"
          value={state.base}
          onChange={(base) => set({ base })}
          options={[
            ["", "As usual"],
            ["0", "From 0"],
            ["1", "From 1"],
          ]}
        />
        <Select
          label="A line of numbers is"
          value={state.notation}
          onChange={(notation) => set({ notation })}
          options={[
            ["", "As usual"],
            ["columns", "Columns"],
            ["sized", "Size, columns"],
            ["pairs", "Pairs"],
            ["matrix", "A row of 0 and 1"],
            ["dimacs", "A SAT model"],
          ]}
        />
      </div>
      <Toggle
        label="Require every solution, once each"
        isOn={state.wantsAll}
        onChange={(wantsAll) => set({ wantsAll })}
      />
      <Toggle
        label={`Judge on the ${board.height} × ${board.width} board of Play${contents && `, with its ${contents}`}`}
        isOn={state.isOnBoard}
        onChange={(isOnBoard) => set({ isOnBoard })}
      />
    </Card>
  );
}
