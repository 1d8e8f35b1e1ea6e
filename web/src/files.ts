/** Opens a file that was picked, pasted or dropped as what it is. */

import { go } from "./address";
import { type Board, newGame } from "./board";
import { askNow } from "./engine/module";
import type { Reply } from "./engine/protocol";
import { current, edit, set, tell } from "./state";
import { grouped, messageOf, quoted } from "./words";

/** This holds all solutions of n = 12. A text area with much more is slow to type in. */
export const MOST_CHARACTERS = 500_000;

export const TOO_LONG = `is past the page’s limit of ${grouped(MOST_CHARACTERS)} characters; the command “bezzel” takes longer ones`;

export function play(board: Board): void {
  if (edit(() => newGame(board))) go("play");
}

function asBoard(text: string): Reply<"read"> | string {
  try {
    return askNow({ ask: "read", text });
  } catch (refusal) {
    return messageOf(refusal);
  }
}

/** A board opens in Play, and other text in Check. If `mustBeBoard`, any reading as one will do. */
export async function open(file: File, mustBeBoard = false): Promise<void> {
  const name = quoted(file.name);
  if (/^(image|audio|video)\/|pdf$|zip$/.test(file.type)) {
    return tell(
      `${name} is not text; the page reads a board, a program’s output or a judge’s input as text`,
    );
  }
  if (file.size > MOST_CHARACTERS) return tell(`${name} ${TOO_LONG}`);
  let text;
  try {
    text = askNow({ ask: "decode", bytes: [...new Uint8Array(await file.arrayBuffer())] });
  } catch (cause) {
    return tell(`${name} cannot be read (${messageOf(cause)})`);
  }
  if (text.includes("\0")) return tell(`${name} is not text`);

  const [read, { view, kind }] = [asBoard(text), current()];
  if (typeof read === "string" && mustBeBoard) return tell(`${name} is no board: ${read}`);
  // Someone who has chosen a judge's task has said what the file is.
  const isInput = view === "check" && kind === "judge";
  if (typeof read !== "string" && (mustBeBoard || (read.isSure && !isInput))) {
    play(read.board);
    return tell(read.note);
  }
  const isInDoubt = typeof read !== "string" && !isInput;
  set({ text, isInDoubt, kind: isInput ? kind : "output", notice: null });
  go("check");
}
