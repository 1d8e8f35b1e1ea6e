/** The compiled engine, and a copy on the page's own thread for questions that take no time. */

import packed from "virtual:packed-engine";

import { ask, initSync } from "../../generated/engine";
import type { Reply, Request } from "./protocol";

async function compile(): Promise<WebAssembly.Module> {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
  initSync({ module });
  return module;
}

/** All workers share one compiled module, so a new one starts in milliseconds. */
export const compiled = compile();

/** Answers at once, so that an edit never waits for a worker. It throws the engine's refusal. */
export function askNow<Q extends "vet" | "read" | "decode" | "judges" | "example">(
  request: Request<Q>,
): Reply<Q> {
  return JSON.parse(ask(JSON.stringify(request))) as Reply<Q>;
}
