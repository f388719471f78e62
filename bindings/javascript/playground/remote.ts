// The page's side of the worker.
import type { Session } from "./session.js";

export interface Request {
  id: number;
  method: keyof Session;
  values: unknown[];
}

export interface Reply {
  id: number;
  value?: unknown;
  error?: string;
}

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const waiting = new Map<number, (reply: Reply) => void>();
let lastId = 0;

worker.addEventListener("message", ({ data }: MessageEvent<Reply>) => {
  waiting.get(data.id)?.(data);
  waiting.delete(data.id);
});

worker.addEventListener("error", () => {
  for (const [id, settle] of waiting) settle({ id, error: "Reeve could not be started in this browser." });
});

/** Calls a method of the worker's Session. */
export function ask<Method extends keyof Session>(
  method: Method,
  ...values: Parameters<Session[Method]>
): Promise<ReturnType<Session[Method]>> {
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, ({ value, error }) =>
      error === undefined ? resolve(value as ReturnType<Session[Method]>) : reject(new Error(error)));
    worker.postMessage({ id: lastId, method, values } satisfies Request);
  });
}
