import { z } from 'zod';
import { formatAmount, largest, sum } from '../../core/amount.ts';
import { amount, orNull, time, timeOf } from '../../http/fields.ts';
import type { Solvency } from '../rules/solvency.ts';
import { sortedBy, type Total } from '../rules/total.ts';
import { accountNameOf, type Holders } from './accounts.ts';

const KINDS = ['hot', 'provider', 'inTransit', 'uncollected', 'cold'] as const;

const reserveSchema = z.object({
  kind: z.enum(KINDS),
  account: z.string(),
  amount,
  chain: z.string().nullable(),
  source: z.string().meta({
    description:
      "What the books were compared with: `chain`, a provider's name, `deposits`, or else `ledger`.",
  }),
  block: z.int().nullable().meta({
    description:
      'Of that comparison, or the last that was scanned for deposits. Later postings are counted too.',
  }),
  readAt: time.nullable(),
});

export const solvencySchema = z
  .object({
    asset: z.string(),
    owed: z.object({ available: amount, held: amount, quarantined: amount, total: amount }),
    reserves: z.object({
      hot: amount,
      provider: amount,
      inTransit: amount,
      uncollected: amount,
      cold: amount,
      total: amount,
    }),
    cover: z.string().nullable().meta({
      description:
        'Reserves over what is owed, rounded down to four places. Null if nothing is owed.',
    }),
    shortfall: amount.meta({ description: 'What is owed beyond the reserves, or zero.' }),
    accounts: z.array(reserveSchema),
  })
  .meta({ id: 'Solvency' });

type Shown = z.output<typeof solvencySchema>;

export function showSolvency(
  { asset, owed, reserves, reservesTotal, cover }: Solvency,
  holders: Holders,
): Shown {
  const ofKind = (kind: (typeof KINDS)[number]): string =>
    formatAmount(
      sum(reserves.filter((one) => kindOf(one, holders) === kind).map((one) => one.amount)),
    );
  return {
    asset,
    owed: {
      available: formatAmount(owed.available),
      held: formatAmount(owed.held),
      quarantined: formatAmount(owed.quarantined),
      total: formatAmount(owed.total),
    },
    reserves: {
      hot: ofKind('hot'),
      provider: ofKind('provider'),
      inTransit: ofKind('inTransit'),
      uncollected: ofKind('uncollected'),
      cold: ofKind('cold'),
      total: formatAmount(reservesTotal),
    },
    cover: orNull(cover, formatAmount),
    shortfall: formatAmount(largest([owed.total - reservesTotal])),
    accounts: sortedBy(
      reserves.map((one) => showReserve(one, holders)),
      ({ kind, account, chain }) => `${KINDS.indexOf(kind)} ${account} ${chain}`,
    ),
  };
}

function kindOf({ name, holder }: Total, holders: Holders): (typeof KINDS)[number] {
  if (name === 'wallet') return holders.get(holder)?.backend === 'self' ? 'hot' : 'provider';
  if (name === 'in_transit') return 'inTransit';
  return name === 'cold' ? 'cold' : 'uncollected';
}

function showReserve(total: Total, holders: Holders): z.output<typeof reserveSchema> {
  const kind = kindOf(total, holders);
  const holder = kind === 'inTransit' ? undefined : holders.get(total.holder);
  const { chain = null, backend, height = null, readAt = null } = holder ?? {};
  const reader = kind === 'provider' && backend ? backend : 'chain';
  const comparedWith = readAt === null ? 'ledger' : reader;
  return {
    kind,
    account: accountNameOf(total, holders),
    amount: formatAmount(total.amount),
    chain,
    source: kind === 'uncollected' ? 'deposits' : comparedWith,
    block: height,
    readAt: orNull(readAt, timeOf),
  };
}

/** For a spreadsheet: the rows of each side add up to its total. */
export function solvencyRows({
  asset,
  owed,
  reserves,
  accounts,
  cover,
  shortfall,
}: Shown): object[] {
  const { total, ...parts } = owed;
  const summary = { owed: total, reserves: reserves.total, shortfall, cover };
  return [
    ...Object.entries(parts).map(([kind, amount]) => ({ asset, side: 'owed', kind, amount })),
    ...accounts.map((account) => ({ asset, side: 'reserves', ...account })),
    ...Object.entries(summary).map(([kind, amount]) => ({ asset, side: 'summary', kind, amount })),
  ];
}
