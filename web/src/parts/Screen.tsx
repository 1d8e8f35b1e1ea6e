/** The layout of every view. Only its parts scroll, so what a control changes is always in sight. */

import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  caption: ComponentChildren;
  isBusy?: boolean;
  isError?: boolean;
  /** Whether a screen reader should let the caption change without a word. */
  isSilent?: boolean;
  stage: ComponentChildren;
  /** The main buttons. */
  actions: ComponentChildren;
  /** The cards of the panel. */
  children: ComponentChildren;
}

export function Screen(props: Props): JSX.Element {
  return (
    <>
      <p
        class={props.isError ? "caption error" : "caption"}
        role="status"
        aria-busy={props.isBusy}
        aria-live={props.isSilent ? "off" : "polite"}
      >
        <span>{props.caption}</span>
      </p>
      <div class="stage">{props.stage}</div>
      <div class="actions">{props.actions}</div>
      <div class="panel">
        {props.children}
        <p class="quiet promise">
          Everything is computed here, in your browser. Nothing is sent anywhere.
        </p>
      </div>
    </>
  );
}

export interface Room {
  width: number;
  height: number;
}

/** The size of an element in pixels, which is nothing until it is first laid out. */
export function useRoom(): [RefObject<HTMLDivElement | null>, Room] {
  const element = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState<Room>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const box = element.current;
    if (!box) return;
    const measure = (): void => setRoom({ width: box.clientWidth, height: box.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(box);
    measure();
    return () => observer.disconnect();
  }, []);
  return [element, room];
}
