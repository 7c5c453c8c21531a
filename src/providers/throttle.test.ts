import { expect, onTestFinished, test, vi } from 'vitest';
import { BackendError } from '../core/errors.ts';
import { ProviderFailure, Throttle } from './throttle.ts';

function open(settings = {}) {
  const time = { now: 1_000_000 };
  const runtime = { clock: { now: () => time.now }, random: () => 1, log: { warn() {} } };
  const defaults = { name: 'vendor', requestsPerMinute: 60_000, timeoutMs: 60_000 };
  const throttle = new Throttle({ ...defaults, ...settings }, runtime);
  const outcome = (call) => throttle.run(call).catch((error) => error.code);
  const fail = (retryAfterMs?: number) =>
    outcome(() =>
      Promise.reject(new ProviderFailure('provider_unavailable', 'down', retryAfterMs)),
    );
  return { time, throttle, outcome, fail };
}

test('turns away what could not have its turn within the timeout', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const { outcome } = open({ requestsPerMinute: 120, timeoutMs: 700 });
  const burst = Promise.all([1, 2, 3].map(() => outcome(async () => 'ran')));
  await vi.advanceTimersByTimeAsync(700);
  expect(await burst).toEqual(['ran', 'ran', 'provider_busy']);
});

test.each([
  ['provider_unavailable', undefined, 2],
  ['provider_rate_limited', 30_000, 1],
  ['provider_timeout', undefined, 1],
] as const)(
  'a read that meets %s, asked to wait %s, is made %i times',
  async (code, waitMs, times) => {
    let calls = 0;
    const reading = open().throttle.read(async () => {
      calls += 1;
      throw new ProviderFailure(code, 'failed', waitMs);
    });
    await expect(reading).rejects.toMatchObject({ code });
    expect(calls).toBe(times);
  },
);

test('obeys Retry-After, and is unavailable meanwhile', async () => {
  const { time, throttle, outcome, fail } = open();
  await fail(30_000);
  time.now += 28_000;
  expect([throttle.available(), await outcome(async () => 'ran')]).toEqual([
    false,
    'provider_busy',
  ]);
  time.now += 2000;
  expect([throttle.available(), await outcome(async () => 'ran')]).toEqual([true, 'ran']);
});

test('takes three failures in a row for an outage, and a burst of them for one', async () => {
  const { time, throttle, outcome, fail } = open();
  await Promise.all([fail(), fail(), fail()]);
  expect(throttle.available()).toBe(true);
  for (const backoffMs of [100, 200]) {
    time.now += backoffMs;
    await fail();
  }
  time.now += 399;
  expect(throttle.available()).toBe(false);
  time.now += 1;
  expect([throttle.available(), throttle.failing()]).toEqual([true, true]);
  await outcome(() => Promise.reject(new BackendError('provider_refused', 'an answer')));
  expect(throttle.failing()).toBe(false);
});

test('aborts a call at its timeout', async () => {
  const signals = [];
  const hang = (signal) => new Promise(() => signals.push(signal));
  expect(await open({ timeoutMs: 5 }).outcome(hang)).toBe('provider_timeout');
  expect(signals[0].aborted).toBe(true);
});

test('lets no foreign error through', async () => {
  const error = await open()
    .throttle.run(() => Promise.reject(new Error('token s3cret')))
    .catch((thrown) => thrown);
  expect([error.message, error.cause]).toEqual(['A call to vendor failed', undefined]);
});
