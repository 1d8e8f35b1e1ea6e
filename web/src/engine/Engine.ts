/** One worker, which does one job at a time. */

import { compiled } from "./module";
import type { Message, Question, Reply, Request } from "./protocol";
import EngineWorker from "./worker?worker&inline";

/** An idle worker that does not take up a job within this time is dead. */
const SILENCE_MILLISECONDS = 3000;

export interface Listener<T> {
  onReply: (reply: T) => void;
  onError: (message: string) => void;
  onPartial?: (reply: T) => void;
  onProgress?: (share: number) => void;
}

interface Job {
  request: string;
  listener: Listener<never>;
  isRetry: boolean;
}

export class Engine {
  /** Is told whenever any worker dies. */
  static onDeath: (message: string) => void = () => undefined;

  #worker?: Worker;
  #isReady = false;
  #job?: Job;
  #watchdog?: number;

  /** Starts a job, and ends the one before it, whose listener hears no more. */
  run<Q extends Question>(request: Request<Q>, listener: Listener<Reply<Q>>): void {
    this.cancel();
    this.#job = { request: JSON.stringify(request), listener, isRetry: false };
    if (this.#isReady) this.#send();
    else this.warmUp();
  }

  /** A busy worker reads no messages, so the only way to stop its job is to end it. */
  cancel(): void {
    if (this.#job && this.#isReady) this.stop();
    this.#job = undefined;
  }

  warmUp(): void {
    if (this.#worker) return;
    const worker = (this.#worker = new EngineWorker());
    worker.onmessage = ({ data }: MessageEvent<Message>) => this.#receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#revive(event.message);
    };
    void compiled.then((module) => worker.postMessage(module));
  }

  stop(): void {
    clearTimeout(this.#watchdog);
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    [this.#worker, this.#isReady, this.#job] = [undefined, false, undefined];
  }

  #send(): void {
    if (!this.#job) return;
    this.#worker?.postMessage(this.#job.request);
    this.#watchdog = window.setTimeout(() => this.#revive("no answer"), SILENCE_MILLISECONDS);
  }

  #receive(message: Message): void {
    const listener = this.#job?.listener;
    switch (message.kind) {
      case "ready":
        this.#isReady = true;
        return this.#send();
      case "working":
        return clearTimeout(this.#watchdog);
      case "progress":
        return listener?.onProgress?.(message.share);
      case "partial":
        return listener?.onPartial?.(JSON.parse(message.text) as never);
      case "reply":
        this.#job = undefined;
        return listener?.onReply(JSON.parse(message.text) as never);
      case "refusal":
        this.#job = undefined;
        return listener?.onError(message.text);
    }
  }

  /** Gives the job of a dead worker to a new one, but only once, since the job may be the cause. */
  #revive(cause: string): void {
    const job = this.#job;
    if (job?.isRetry) return this.#fail(`the engine crashed twice on this job (${cause})`);
    this.stop();
    Engine.onDeath(`a worker of the engine died (${cause}), and a new one takes over`);
    this.#job = job && { ...job, isRetry: true };
    if (job) this.warmUp();
  }

  #fail(message: string): void {
    const listener = this.#job?.listener;
    this.stop();
    listener?.onError(message);
  }
}
