import type { Probe } from '../../core/chain.ts';
import { reasonOf } from '../../core/errors.ts';

export type Finding = Pick<Probe, 'result' | 'detail'>;

/** What follows from a short history. */
export const AFTER_A_LONGER_STOP =
  'After a longer stop, or a restore from an older backup, Sluice needs an endpoint that keeps more';

/** A question whose failure is reported with what follows from it. */
export function explainFailure<Client>(
  consequence: string,
  ask: (client: Client) => Promise<Finding>,
): (client: Client) => Promise<Finding> {
  return (client) =>
    ask(client).catch((error: unknown) => ({
      result: 'failure',
      detail: `${reasonOf(error).message}. With this endpoint alone, ${consequence}`,
    }));
}

export function roughDuration(seconds: number): string {
  const units = [
    ['days', 86_400],
    ['hours', 3600],
    ['minutes', 60],
  ] as const;
  const [name, size] = units.find(([, length]) => seconds >= 2 * length) ?? ['seconds', 1];
  return `${Math.floor(seconds / size)} ${name}`;
}
