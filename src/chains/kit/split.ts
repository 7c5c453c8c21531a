import { EndpointFailure, QueueTimeout, TimedOut } from './failure.ts';
import type { SizeLimit } from './size-limit.ts';

/** Asks for all the items, in as few calls as the endpoint takes. Answers in their order. */
export async function inParts<Item, Answer>(
  items: readonly Item[],
  limit: SizeLimit,
  ask: (part: Item[]) => Promise<Answer>,
): Promise<Answer[]> {
  if (items.length === 0) return [];
  // The first goes alone, so that a size that is refused is refused once.
  const { size, answer } = await withinLimit(items.length, limit, (count) =>
    ask(items.slice(0, count)),
  );
  const rest = Array.from({ length: Math.ceil(items.length / size) - 1 }, (_, index) =>
    ask(items.slice((index + 1) * size, (index + 2) * size)),
  );
  return [answer, ...(await Promise.all(rest))];
}

/**
 * Asks for `wanted` of something, or as many as the endpoint takes. Hosts word a cap as they like,
 * under any status, so a failure is put down to size when it repeats and a call for one succeeds.
 */
export async function withinLimit<Answer>(
  wanted: number,
  limit: SizeLimit,
  ask: (size: number) => Promise<Answer>,
): Promise<{ size: number; answer: Answer }> {
  let size = Math.min(wanted, limit.size);
  for (let failures = 0; ; failures += 1) {
    try {
      return { size, answer: await ask(size) };
    } catch (error) {
      if (size === 1 && failures > 0) limit.forget();
      if (size === 1 || !mayBeAboutSize(error)) throw error;
    }
    if (failures === 0) await ask(1);
    else limit.refused(size);
    size = Math.min(size, limit.size);
  }
}

/** The exact limit, up to `wanted`, for `sluice check`. Throws if even a call for one fails. */
export async function findLimit(
  wanted: number,
  ask: (size: number) => Promise<unknown>,
): Promise<number> {
  await ask(1);
  let [taken, refused] = [1, wanted + 1];
  for (let size = wanted; size > taken; size = Math.floor((taken + refused) / 2)) {
    try {
      await ask(size);
      taken = size;
    } catch (error) {
      if (!mayBeAboutSize(error)) throw error;
      refused = size;
    }
  }
  return taken;
}

function mayBeAboutSize(error: unknown): boolean {
  if (!(error instanceof EndpointFailure) || error.retryAfterMs) return false;
  return !(error instanceof QueueTimeout || error instanceof TimedOut);
}
