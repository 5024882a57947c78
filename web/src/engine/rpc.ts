// Calls to the trusted worker, as promises.
import type { FromJudge, ToJudge } from "../messages";
import { type Api, type CallError, type Message, MODULES, type Running } from "./api";
import { packed, unpacked } from "./serialization";

export interface Options {
  signal?: AbortSignal | undefined;
  /** It is given whatever the function passes to `report_progress`. */
  onProgress?: ((progress: never) => void) | undefined;
  /** It is told which of the learner's lines has been running for a second. */
  onRunning?: ((running: Running) => void) | undefined;
}

export class PythonError extends Error {
  override name = "PythonError";

  constructor(
    readonly kind: CallError["kind"],
    message: string,
    readonly details = "",
    readonly spans: Message = [{ kind: "words", text: message }],
  ) {
    super(message);
  }
}

interface Pending extends Options {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

export class Calls {
  private readonly pending = new Map<number, Pending>();
  private count = 0;
  private failure: PythonError | undefined;

  constructor(private readonly send: (message: ToJudge) => void) {}

  get isWaiting(): boolean {
    return this.pending.size > 0;
  }

  api(): Api {
    const functionsOf = (module: string) =>
      new Proxy(
        {},
        {
          get:
            (_, name: string) =>
            (given = {}, options: Options = {}) =>
              this.call({ module, name }, given, options),
        },
      );
    const modules = Object.entries(MODULES).map(([alias, module]) => [alias, functionsOf(module)]);
    return Object.fromEntries(modules);
  }

  private call(to: { module: string; name: string }, given: object, how: Options) {
    const call = ++this.count;
    let cancel = () => {};
    return new Promise((resolve, reject) => {
      how.signal?.throwIfAborted();
      if (this.failure) throw this.failure;
      cancel = () => {
        this.send({ kind: "cancel", call });
        reject(how.signal?.reason);
      };
      how.signal?.addEventListener("abort", cancel);
      this.pending.set(call, { ...how, resolve, reject });
      this.send({ kind: "call", call, ...to, given: packed(given) });
    }).finally(() => {
      this.pending.delete(call);
      how.signal?.removeEventListener("abort", cancel);
    });
  }

  answer({ kind, call, value }: Extract<FromJudge, { call: number }>): void {
    const pending = this.pending.get(call);
    if (kind === "result") {
      pending?.resolve(unpacked(value));
    } else if (kind === "progress") {
      pending?.onProgress?.(unpacked<never>(value));
    } else if (kind === "running") {
      pending?.onRunning?.(unpacked<Running>(value));
    } else {
      const error = unpacked<CallError>(value);
      pending?.reject(new PythonError(error.kind, error.message, error.details, error.spans));
    }
  }

  failAll(failure: PythonError): void {
    this.failure = failure;
    for (const { reject } of this.pending.values()) reject(failure);
  }
}
