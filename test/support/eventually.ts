import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';

/** Reads until the value passes. Giving up shows the last value. */
export async function eventually<Value>(
  read: () => Value | Promise<Value>,
  holds: (value: Value) => unknown = Boolean,
  timeoutMs = 60_000,
): Promise<Value> {
  const deadline = Date.now() + timeoutMs;
  for (let pauseMs = 10; ; pauseMs = Math.min(pauseMs * 2, 200)) {
    const value = await read();
    if (holds(value)) return value;
    if (Date.now() > deadline) throw new Error(`Still waiting: ${inspect(value, { depth: 5 })}`);
    await sleep(pauseMs);
  }
}
