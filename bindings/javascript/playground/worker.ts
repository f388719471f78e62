// The thread that thinks and draws. It runs the page's requests on a Session, one at a time and in order.
import type { Reply, Request } from "./remote.js";
import { load } from "./reeve/index.js";
import { Session } from "./session.js";

const session = new Session();
let queue = Promise.resolve();

function bitmapsIn(value: unknown): ImageBitmap[] {
  const parts = [value].flat() as ({ bitmap?: ImageBitmap } | undefined)[];
  return parts.flatMap((part) => part?.bitmap ?? []);
}

async function answer({ id, method, values }: Request): Promise<void> {
  try {
    await load(); // After a fault it starts Reeve afresh, so that a new game works.
    const value = Reflect.apply(session[method], session, values);
    postMessage({ id, value } satisfies Reply, { transfer: bitmapsIn(value) });
  } catch (error) {
    postMessage({ id, error: (error as Error).message } satisfies Reply);
  }
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue.then(() => answer(data));
});
