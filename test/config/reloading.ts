import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { runChecks } from '../../src/cli/run-checks.ts';
import { success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { configText } from '../support/gateway.ts';
import type { Site } from '../support/site.ts';

const MAX_REQUESTS = 400;

export function assetsOf({ chain }: Site) {
  return chain.assets as Record<'ETH' | 'USDC', object>;
}

export async function eventsOf({ api }: Site, type: string) {
  return (await api.events({ type })).map(({ data }) => data);
}

export async function lanesOf({ api }: Site) {
  return (await success(api.as('viewer').GET('/v1/lanes'))).data.map(({ id }) => id);
}

/** Waits until the metrics have this line. */
export function metricsOf({ api }: Site, line: string) {
  const scrape = () => success(api.as('viewer').GET('/metrics', { parseAs: 'text' }));
  const [name] = line.split(/[{ ]/);
  const samples = async () => (await scrape()).split('\n').filter((one) => one.startsWith(name));
  return eventually(samples, (lines) => lines.includes(line));
}

/**
 * Withdraws the coin for as long as `work` runs, trying each request once. `work` gets a function
 * that waits for more to be accepted. Returns how many were.
 */
export async function underTraffic(
  site: Site,
  work: (more: () => Promise<unknown>) => Promise<void>,
) {
  let [count, done] = [0, false];
  const traffic = async () => {
    while (!done && count < MAX_REQUESTS) {
      await site.withdraw({ asset: 'ETH', amount: '0.001' });
      count += 1;
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  };
  const more = () => {
    const target = Math.min(count + 2, MAX_REQUESTS);
    return eventually(() => count >= target);
  };
  await Promise.all([traffic(), work(more).finally(() => (done = true))]);
  return count;
}

export async function temporaryFile(name: string, text: string) {
  const folder = await mkdtemp(join(tmpdir(), 'sluice-reload-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), text);
  return join(folder, name);
}

/** What `sluice check` says of the site's config, by subject. */
export async function check(site: Site) {
  const config = await temporaryFile('sluice.yaml', configText(site.config));
  const lines: string[] = [];
  for await (const { ok, warning, subject, detail } of runChecks({ config, keys: true }, {})) {
    lines.push(`${ok ? (warning ? 'warn' : 'ok') : 'FAIL'} ${subject}: ${detail}`);
  }
  return lines.join('\n');
}
