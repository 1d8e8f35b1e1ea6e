/** Keeps the address and the browser's history in step with the state. */

import { randomSeed, type Square } from "./board";
import { fromLink, gameLink, toLink } from "./link";
import { current, listen, set, type State, USUAL, type View, withGame } from "./state";
import { messageOf } from "./words";

/** WebKit refuses over 100 changes of the address in 30 seconds. These allow 80. */
const MOST_QUICK_WRITES = 20;
const WRITE_MILLISECONDS = 500;

const STORE = "bezzel-state-1";

let [credit, credited, timer] = [MOST_QUICK_WRITES, performance.now(), 0];

function visitOfEntry(): unknown {
  return (history.state as { visit?: unknown } | null)?.visit;
}

function write(): void {
  const [state, now] = [current(), performance.now()];
  const link = toLink(state);
  clearTimeout(timer);
  if (link === location.hash && visitOfEntry() === state.visit) return;
  credit = Math.min(MOST_QUICK_WRITES, credit + (now - credited) / WRITE_MILLISECONDS);
  credited = now;
  try {
    if (credit >= 1) {
      credit--;
      return history.replaceState({ visit: state.visit }, "", link);
    }
  } catch {
    // The browser has had enough for now.
  }
  timer = window.setTimeout(write, WRITE_MILLISECONDS);
}

/** Goes to a view in such a way that Back returns. */
export function go(view: View, shown: Square[] | null = null): void {
  const state = current();
  try {
    if (view !== state.view) {
      history.pushState({ visit: state.visit }, "", toLink({ ...state, view, shown }));
    }
  } catch {
    // The view changes all the same, and `write` brings the address along.
  }
  set({ view, shown });
}

/** Within a visit, Back and Forward change only the view. Any other entry is a link to open. */
function follow(): void {
  const { visit, game, past } = current();
  try {
    const linked = fromLink(location.hash);
    if (visitOfEntry() === visit) {
      const shown = gameLink(linked.game) === gameLink(game) ? linked.shown : null;
      return set({ view: linked.view, shown });
    }
    const entry = visitOfEntry();
    const isSame = gameLink(linked.game) === gameLink(game);
    set({
      ...withGame(linked.game),
      ...linked,
      ...(!isSame && { past: [...past, game], future: [] }),
      visit: typeof entry === "number" ? entry : randomSeed(),
    });
  } catch (fault) {
    set({ notice: `this link cannot be opened: ${messageOf(fault)}` });
  }
}

/** A reload keeps what no link holds, such as the text in Check and the moves to undo. */
function restored(): State | undefined {
  try {
    const stored = JSON.parse(sessionStorage.getItem(STORE) ?? "null") as State | null;
    return stored && stored.visit === visitOfEntry() ? { ...USUAL, ...stored } : undefined;
  } catch {
    return undefined;
  }
}

function store(): void {
  try {
    sessionStorage.setItem(STORE, JSON.stringify({ ...current(), notice: null }));
  } catch {
    // With no storage, or too little, the link alone is restored.
  }
}

export function followAddress(): void {
  const stored = restored();
  set(stored ?? { visit: randomSeed() });
  if (!stored) {
    follow();
    set({ past: [] });
  }
  listen(write);
  write();
  addEventListener("popstate", follow);
  addEventListener("pagehide", store);
}
