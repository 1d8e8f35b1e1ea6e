/** The view Watch: a textbook search, step by step. */

import type { JSX } from "preact";

import { type Board, LARGEST_PLAYED, randomSeed, side } from "../board";
import type { Method, Step } from "../engine/protocol";
import { useJob } from "../engine/useJob";
import { Button, Card, JobStatus, Select } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import { type Props, set } from "../state";
import { columnsOf, contentsOf, counted, grouped, sentence } from "../words";
import { named } from "./captions";
import { Depths } from "./Depths";
import { METHODS, SPEEDS } from "./methods";
import { usePlayer } from "./usePlayer";
import { MaskSum, WatchBoard } from "./WatchBoard";

export function Watch(props: Props): JSX.Element {
  if (side(props.board) <= LARGEST_PLAYED) return <Search {...props} />;
  const caption = `A search can be watched on boards up to ${LARGEST_PLAYED} × ${LARGEST_PLAYED}. Choose a smaller size.`;
  return (
    <Screen caption={caption} stage={null} actions={null}>
      <Settings board={props.board} />
    </Screen>
  );
}

function happened(board: Board, { event, text, reason, queens, deduction }: Step): string {
  if (deduction && event === "reject") return `Cross out ${named(deduction.squares)}: ${reason}.`;
  const detail = event === "solution" ? columnsOf(board, [...board.init, ...queens]) : reason;
  return sentence(detail ? `${text}: ${detail}` : text);
}

function isPlain(board: Board): boolean {
  return board.rules === "classic" && board.numqueens === board.height && !contentsOf(board);
}

function Search(props: Props): JSX.Element {
  const { board } = props;
  const { method, stepsPerSecond } = props.state;
  const player = usePlayer(props);
  const depths = useJob({ ask: "depths", board });
  const { frame, isMoving } = player;
  const { step, totals } = frame ?? {};
  const steps = totals?.steps ?? 0;
  const length = Math.max(player.furthest, depths.reply?.[method]?.steps ?? 0);
  const canGoOn = frame?.isLast === false;

  const beginning = frame?.isLast
    ? "There is no solution, and nothing to try."
    : "Press Play, or go a step at a time.";
  const ending = frame?.isLast ? " The search is over." : "";
  const facts: [string, number | undefined][] = [
    ["Steps", steps],
    ["Solutions", totals?.solutions],
    ["Queens placed", totals?.placed],
  ];
  if (method === "arrays") facts.push(["Squares tested", totals?.tested]);
  if (method === "min-conflicts") facts.push(["Moves", totals?.moves]);
  const speed = `${counted(stepsPerSecond, "step")} a second`;

  return (
    <Screen
      caption={
        player.error ? sentence(player.error) : step ? happened(board, step) + ending : beginning
      }
      isSilent={isMoving}
      stage={<WatchBoard board={board} step={step} hasMasks={method === "bitmasks"} />}
      actions={
        <>
          <input
            type="range"
            aria-label="Step"
            max={length}
            value={steps}
            onInput={(event) => player.seek(event.currentTarget.valueAsNumber)}
          />
          <div class="row">
            <Button onClick={steps > 0 && (() => player.seek(0))}>Restart</Button>
            <Button onClick={steps > 0 && (() => player.stepBy(-1))}>Back</Button>
            <Button isPrimary onClick={isMoving ? player.pause : !player.error && player.play}>
              {isMoving ? "Pause" : "Play"}
            </Button>
            <Button onClick={canGoOn && (() => player.stepBy(1))}>Forward</Button>
            <Button label="Next solution" onClick={canGoOn && player.nextSolution}>
              Solution
            </Button>
          </div>
        </>
      }
    >
      <section class="card listing" aria-label="The search’s code">
        <pre class="program">
          {METHODS[method].program.map(([text, event]) => (
            <code key={text} aria-current={event !== undefined && event === step?.event && "step"}>
              {text}
            </code>
          ))}
        </pre>
        {method === "bitmasks" && <MaskSum board={board} step={step} />}
        {!isPlain(board) && method !== "deduction" && (
          <p class="quiet">
            This code is for classic queens on the empty board. The search shown also keeps this
            board’s rules, queens and blocked squares.
          </p>
        )}
      </section>
      <Card title="Search">
        <Select
          label="Method"
          value={method}
          onChange={(method) => set({ method, step: 0 })}
          options={Object.entries(METHODS).map(([method, { name }]) => [method as Method, name])}
        />
        <p class="quiet">{METHODS[method].idea}</p>
        {method === "min-conflicts" && (
          <Button onClick={() => set({ seed: randomSeed(), step: 0 })}>Another random start</Button>
        )}
        <label class="field">
          <span>{speed}</span>
          <input
            type="range"
            aria-label="Speed"
            aria-valuetext={speed}
            max={SPEEDS.length - 1}
            value={SPEEDS.indexOf(stepsPerSecond)}
            onInput={(event) =>
              set({ stepsPerSecond: SPEEDS[event.currentTarget.valueAsNumber] ?? 1 })
            }
          />
        </label>
        <dl class="facts">
          {facts.map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{grouped(value ?? 0)}</dd>
            </div>
          ))}
        </dl>
      </Card>
      <Settings board={board} />
      <Card title="Queens placed at each depth">
        <Depths soFar={totals} whole={depths.reply ?? {}} isDone={depths.status === "done"} />
        <JobStatus job={depths} label="Running each method" />
      </Card>
    </Screen>
  );
}
