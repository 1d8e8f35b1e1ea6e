/** Runs the engine. The first message is its compiled module, and each later one is a request. */

import { ask, initSync } from "../../generated/engine";
import type { Message } from "./protocol";

const PROGRESS_MILLISECONDS = 50;

function post(message: Message): void {
  postMessage(message);
}

let [reported, heard] = [0, 0];

// WebKit stops a terminated worker reliably only when it next posts a message. Every job reads the
// clock at its checkpoints, so the clock does that now and then.
const clock = performance.now.bind(performance);
performance.now = () => {
  const now = clock();
  if (now - heard > PROGRESS_MILLISECONDS) {
    heard = now;
    post({ kind: "working" });
  }
  return now;
};

// The engine calls these two while a job blocks the thread.
Object.assign(globalThis, {
  reportPartial: (text: string) => post({ kind: "partial", text }),
  reportProgress: (share: number) => {
    if (performance.now() - reported > PROGRESS_MILLISECONDS) {
      reported = performance.now();
      post({ kind: "progress", share });
    }
  },
});

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data !== "string") {
    initSync({ module: data });
    return post({ kind: "ready" });
  }
  post({ kind: "working" });
  reported = performance.now();
  try {
    post({ kind: "reply", text: ask(data) });
  } catch (thrown) {
    // The engine refuses with a string. Anything else is a crash, which spoils its memory.
    if (typeof thrown !== "string") throw thrown;
    post({ kind: "refusal", text: thrown });
  }
};
