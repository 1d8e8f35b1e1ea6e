/** Winds a trace to any step, and plays it at any speed. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

import type { Frame } from "../engine/protocol";
import { useEngine } from "../engine/useJob";
import { current, type Props, set } from "../state";

interface Goal {
  step: number;
  toSolution: boolean;
}

export interface Player {
  frame?: Frame;
  error?: string;
  /** The furthest step that has been reached. */
  furthest: number;
  /** Whether it is playing, or on its way to a distant step. */
  isMoving: boolean;
  play: () => void;
  pause: () => void;
  seek: (step: number) => void;
  stepBy: (steps: number) => void;
  nextSolution: () => void;
}

export function usePlayer({ state, board }: Props): Player {
  const { method, seed, stepsPerSecond } = state;
  const engine = useEngine();
  const [shown, show] = useState<{ frame?: Frame; error?: string; furthest: number }>({
    furthest: 0,
  });
  const [isPlaying, setPlaying] = useState(false);
  const goal = useRef<Goal>({ step: 0, toSolution: false });
  const isAsking = useRef(false);
  const { frame } = shown;
  const steps = frame?.totals.steps ?? 0;

  // The engine replies within a few frames even if it is short of the goal. So one request is out at
  // a time, goals that are overtaken meanwhile are dropped, and the worker keeps its snapshots.
  function pursue(next: Goal): void {
    goal.current = next;
    if (isAsking.current) return;
    isAsking.current = true;
    engine.run(
      { ask: "frame", board, method, seed, ...next },
      {
        onError: (error) => {
          isAsking.current = false;
          setPlaying(false);
          show({ error, furthest: 0 });
        },
        onReply: (frame) => {
          const step = frame.totals.steps;
          isAsking.current = false;
          show(({ furthest }) => ({ frame, furthest: Math.max(furthest, step) }));
          if (frame.isLast) setPlaying(false);
          if (goal.current !== next) pursue(goal.current);
          else if (!frame.hasArrived) pursue({ ...next, step: Math.max(step, next.step) });
          else {
            goal.current = { step, toSolution: false };
            set({ step });
          }
        },
      },
    );
  }

  function stopAt(step: number, toSolution = false): void {
    setPlaying(false);
    set({ step: Math.max(0, step) });
    pursue({ step: current().step, toSolution });
  }

  useLayoutEffect(() => {
    engine.cancel();
    isAsking.current = false;
    show({ furthest: 0 });
    stopAt(current().step);
  }, [board, method, seed, state.visit]);

  useLayoutEffect(() => {
    if (!isPlaying) return;
    let [owed, last] = [1, performance.now()];
    let request = requestAnimationFrame(function tick() {
      // A hidden tab gets no frames, and should not leap ahead when it comes back.
      const now = performance.now();
      owed = Math.min(owed + (stepsPerSecond * (now - last)) / 1000, 1 + stepsPerSecond / 4);
      last = now;
      if (owed >= 1 && !isAsking.current) {
        pursue({ step: goal.current.step + Math.floor(owed), toSolution: false });
        owed %= 1;
      }
      request = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(request);
  }, [isPlaying, stepsPerSecond, board, method, seed]);

  return {
    ...shown,
    isMoving: isPlaying || frame?.hasArrived === false,
    play: () => {
      if (frame?.isLast) pursue({ step: 0, toSolution: false });
      setPlaying(true);
    },
    pause: () => stopAt(steps),
    seek: stopAt,
    stepBy: (by) => stopAt((frame?.hasArrived ? goal.current.step : steps) + by),
    nextSolution: () => stopAt(steps, true),
  };
}
