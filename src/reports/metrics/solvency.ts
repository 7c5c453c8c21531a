import { formatAmount } from '../../core/amount.ts';
import type { Context } from '../../db/context.ts';
import { cutoffsAt } from '../actions/close.ts';
import { lastClose } from '../queries/closes.ts';
import { isSummed, totalsAt } from '../queries/totals.ts';
import { type CoverRule, isCoverLow, type Solvency, solvencyOf } from '../rules/solvency.ts';
import { gauge, type Sample, secondsSince } from './exposition.ts';

/** As of the last close, and worked out once for each. */
export class SolvencyMetrics {
  readonly #context: Context;
  readonly #rule: CoverRule;
  #at: number | null = null;
  #assets: Solvency[] = [];

  constructor(context: Context, rule: CoverRule) {
    this.#context = context;
    this.#rule = rule;
  }

  async read(): Promise<string[]> {
    const { database, clock } = this.#context;
    const close = await lastClose(database);
    if (close && close.at !== this.#at && (await isSummed(database, close.lastPosting))) {
      const { postings } = await cutoffsAt(database, close.at);
      this.#assets = solvencyOf(await totalsAt(database, 'accounts', postings));
      this.#at = close.at;
    }
    const each = (value: (solvency: Solvency) => bigint | boolean | null): Sample[] =>
      this.#assets.flatMap((solvency): Sample[] => {
        const shown = value(solvency);
        if (shown === null) return [];
        return [
          [{ asset: solvency.asset }, typeof shown === 'bigint' ? formatAmount(shown) : shown],
        ];
      });
    return [
      gauge(
        'sluice_owed',
        'What users are owed, in whole units.',
        each(({ owed }) => owed.total),
      ),
      gauge(
        'sluice_reserves',
        'What the house holds, in whole units.',
        each(({ reservesTotal }) => reservesTotal),
      ),
      gauge(
        'sluice_cover_ratio',
        'Reserves over what is owed.',
        each(({ cover }) => cover),
      ),
      gauge(
        'sluice_cover_low',
        '1 while cover is under the configured minimum.',
        each((one) => isCoverLow(one, this.#rule)),
      ),
      gauge('sluice_books_age_seconds', 'How long ago the books were last closed.', [
        [{}, secondsSince(close?.at ?? null, clock.now())],
      ]),
    ];
  }
}
