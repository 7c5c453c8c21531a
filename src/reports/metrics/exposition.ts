import { BUCKET_SECONDS } from './tally.ts';

type Labels = Record<string, string>;

/** An amount is given as its decimal text, so that only Prometheus ever rounds it. */
export type Sample = [labels: Labels, value: number | bigint | boolean | string];

/** `counts` has one for each bucket and one for all beyond, and is not cumulative. */
export type Distribution = { labels: Labels; counts: bigint[]; totalMs: bigint };

// Prometheus's text format. The totals are kept in the database, and a client library's counters
// and histograms can only be added to, never set.

export function gauge(name: string, help: string, samples: readonly Sample[]): string {
  return head(name, help, 'gauge') + lines(name, samples);
}

export function counter(name: string, help: string, samples: readonly Sample[]): string {
  return head(name, help, 'counter') + lines(name, samples);
}

export function histogram(name: string, help: string, all: readonly Distribution[]): string {
  const series = all.map(({ labels, counts, totalMs }) => {
    let total = 0n;
    const buckets = counts.map((count, index): Sample => {
      total += count;
      return [{ ...labels, le: String(BUCKET_SECONDS[index] ?? '+Inf') }, total];
    });
    const sum = lines(`${name}_sum`, [[labels, Number(totalMs) / 1000]]);
    return lines(`${name}_bucket`, buckets) + sum + lines(`${name}_count`, [[labels, total]]);
  });
  return head(name, help, 'histogram') + series.join('');
}

/** Zero for a time that is null, or that another machine's clock puts in the future. */
export function secondsSince(at: number | null, now: number): number {
  return Math.max(0, now - (at ?? now)) / 1000;
}

function head(name: string, help: string, type: string): string {
  return `# HELP ${name} ${help}\n# TYPE ${name} ${type}\n`;
}

function lines(name: string, samples: readonly Sample[]): string {
  const line = ([labels, value]: Sample): string => {
    const pairs = Object.entries(labels).map(([key, text]) => `${key}=${JSON.stringify(text)}`);
    const series = pairs.length > 0 ? `${name}{${pairs.join(',')}}` : name;
    return `${series} ${typeof value === 'boolean' ? Number(value) : value}\n`;
  };
  return samples.map(line).join('');
}
