import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { go } from "./address";
import { played } from "./board";
import { open } from "./files";
import { toLink } from "./link";
import { Crown } from "./parts/BoardPicture";
import { current, listen, tell, type View, VIEWS } from "./state";
import { Check } from "./views/Check";
import { Code } from "./views/Code";
import { Play } from "./views/Play";
import { Solutions } from "./views/Solutions";
import { Watch } from "./views/Watch";
import { capitalised, sentence } from "./words";

const SCREENS = { play: Play, watch: Watch, solutions: Solutions, code: Code, check: Check };

function onLink(event: MouseEvent, view: View): void {
  // With one of these keys, the browser opens the link elsewhere.
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(view);
}

export function App(): JSX.Element {
  const [state, setState] = useState(current);
  const { game, view, notice } = state;
  const board = useMemo(() => played(game), [game]);
  const [isDragging, setDragging] = useState(false);
  const Screen = SCREENS[view];

  useLayoutEffect(() => listen(() => setState(current())), []);
  useEffect(() => {
    document.title = `${capitalised(view)} · Bezzel: N-Queens`;
  }, [view]);

  // A browser would leave the page to show a file that is dropped on it.
  const onDragOver = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(true);
  };
  const onDrop = (event: DragEvent): void => {
    const file = event.dataTransfer?.files[0];
    setDragging(false);
    if (!file) return;
    event.preventDefault();
    void open(file);
  };

  return (
    <div
      class={isDragging ? "page dragging" : "page"}
      onDragOver={onDragOver}
      onDragLeave={() => setDragging(false)}
      onDrop={onDrop}
    >
      <header>
        <h1>
          <svg viewBox="0 0 1 1" aria-hidden="true">
            <Crown />
          </svg>
          <span>
            Bezzel <small>N-Queens</small>
          </span>
        </h1>
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <a
              key={name}
              href={toLink({ ...state, view: name, shown: null })}
              aria-current={name === view && "page"}
              onClick={(event) => onLink(event, name)}
            >
              {capitalised(name)}
            </a>
          ))}
        </nav>
      </header>
      <div role="alert" class="notices">
        {notice && (
          <p class="notice">
            <span>{sentence(notice)}</span>
            <button onClick={() => tell(null)}>Close</button>
          </p>
        )}
      </div>
      <main class={view}>
        <Screen state={state} board={board} />
      </main>
    </div>
  );
}
