/** The view Check: a board, a program's output or a judge's input, pasted or dropped. */

import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";

import { askNow } from "../engine/module";
import { useJob } from "../engine/useJob";
import { MOST_CHARACTERS, open, play, TOO_LONG } from "../files";
import { BoardPicture, Fitted } from "../parts/BoardPicture";
import { Button, Card, FileButton, JobStatus, Segments, Select } from "../parts/controls";
import { Screen } from "../parts/Screen";
import { type Kind, type Props, set, tell } from "../state";
import { contentsOf, sentence } from "../words";
import { type Outcome, useVerdicts, VerdictOptions } from "./Verdicts";

const EXAMPLES = {
  output: "2 4 1 3\n1 3 2 4\n3 1 4 2\n",
  board: "..#...\n......\nQ.....\n....#.\n......\n.#....\n",
};

const INVITATIONS = {
  output:
    "Paste what your program printed: columns, grids or coordinates, with any titles and logs.",
  board: "Paste a board, with a dot for a free square, # for a blocked one and Q for a queen.",
  judge: "Paste an input of an online judge’s task, to see the output that it expects.",
};

const NAMES: [Kind, string][] = [
  ["output", "Output"],
  ["board", "Board"],
  ["judge", "Judge’s input"],
];

const choose = (kind: Kind): void => set({ kind, isInDoubt: false });

const DOUBT: Outcome = {
  caption: "This file can be read in several ways. Which is it?",
  actions: (
    <div class="row">
      {NAMES.map(([kind, name]) => (
        <Button key={kind} onClick={() => choose(kind)}>
          {name}
        </Button>
      ))}
    </div>
  ),
};

// Stopping a long paste here spares the browser from laying it out.
function onPaste(event: ClipboardEvent): void {
  const [pasted, file] = [event.clipboardData?.getData("text"), event.clipboardData?.files[0]];
  if (pasted && pasted.length > MOST_CHARACTERS) tell(`that text ${TOO_LONG}`);
  else if (!pasted && file) void open(file);
  else return;
  event.preventDefault();
}

function useBoard(text: string | null): Outcome {
  const job = useJob(text === null ? null : { ask: "read", text });
  const { board, note } = job.reply ?? {};
  if (!board) return { job };
  const contents = contentsOf(board);
  return {
    job,
    caption: `A ${board.height} × ${board.width} board${contents && `, with ${contents}`}. ${note ? sentence(note) : ""}`,
    stage: (
      <Fitted board={board}>
        {(unit) => <BoardPicture {...{ board, unit }} label="The board" />}
      </Fitted>
    ),
    actions: (
      <Button isPrimary onClick={() => play(board)}>
        Open in Play
      </Button>
    ),
  };
}

function useExpected(name: string, text: string | null): Outcome {
  const job = useJob(text === null ? null : { ask: "judge", name, text });
  if (!job.reply) return { job };
  return {
    job,
    caption: ["The judge expects this output.", ...job.reply.notes.map(sentence)].join(" "),
    stage: <textarea aria-label="Expected output" readOnly value={job.reply.output} />,
  };
}

export function Check(props: Props): JSX.Element {
  const { kind, text, task, isInDoubt } = props.state;
  const area = useRef<HTMLTextAreaElement>(null);
  const judges = useMemo(() => askNow({ ask: "judges" }), []);
  const example = useMemo(
    () => (kind === "judge" ? askNow({ ask: "example", name: task }) : EXAMPLES[kind]),
    [kind, task],
  );
  const isEmpty = text.trim() === "";
  const textOf = (wanted: Kind): string | null =>
    kind === wanted && !isEmpty && !isInDoubt ? text : null;

  function selectLine(line: number): void {
    const box = area.current;
    if (!box) return;
    const lines = box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    box.focus();
    box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.scrollTop = ((line - 2) / lines.length) * box.scrollHeight;
  }

  function onInput(box: HTMLTextAreaElement): void {
    if (box.value.length <= MOST_CHARACTERS) return set({ text: box.value, isInDoubt: false });
    box.value = text;
    tell(`that text ${TOO_LONG}`);
  }

  const outcomes = {
    output: useVerdicts(props, textOf("output"), selectLine),
    board: useBoard(textOf("board")),
    judge: useExpected(task, textOf("judge")),
  };
  const outcome: Outcome = isEmpty
    ? { caption: INVITATIONS[kind] }
    : isInDoubt
      ? DOUBT
      : outcomes[kind];

  return (
    <Screen
      caption={outcome.caption}
      isBusy={outcome.job?.status === "busy"}
      isError={outcome.isError}
      stage={
        <>
          {outcome.job && <JobStatus job={outcome.job} label="Checking" />}
          {outcome.stage}
        </>
      }
      actions={outcome.actions}
    >
      <Card title="Paste or drop">
        <Segments label="What the text is" value={kind} onChange={choose} options={NAMES} />
        {kind === "judge" && (
          <>
            <Select
              label="Task"
              value={task}
              onChange={(task) => set({ task })}
              options={judges.map(({ name }) => [name, name])}
            />
            <p class="quiet">{judges.find(({ name }) => name === task)?.summary}</p>
          </>
        )}
        <textarea
          ref={area}
          aria-label="Text to check"
          spellcheck={false}
          autocapitalize="off"
          placeholder={example}
          value={text}
          onInput={(event) => onInput(event.currentTarget)}
          onPaste={onPaste}
        />
        <div class="row">
          <FileButton label="Open a file" onPick={(file) => void open(file)} />
          <Button onClick={text === "" && (() => set({ text: example }))}>Try an example</Button>
        </div>
      </Card>
      {kind === "output" && <VerdictOptions {...props} />}
    </Screen>
  );
}
