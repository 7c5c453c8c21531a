import { type Schemas, type SluiceClient, unwrap } from '../../client/client.ts';
import { formatAmount, parseAmount, sum } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import { type Payout, type RowProblem, throwIfProblems } from './payouts.ts';
import type { Progress } from './progress.ts';

const ROWS_AT_ONCE = 1000;

export interface PlannedPayout extends Payout {
  fee: string;
  /** As the gateway stores it, which need not be as the file spells it. */
  destination: Schemas['Withdrawal']['destination'];
  /** An earlier run sent it, so this one only reports it. */
  sentBefore: boolean;
  /** The user's balance, or null where the gateway does not keep it. */
  available: string | null;
}

export interface Total {
  chain: string;
  asset: string;
  rows: number;
  amount: string;
  fees: string;
}

/** Asks the gateway about every row, and creates nothing. Throws if any would be refused. */
export async function planPayouts(
  client: SluiceClient,
  payouts: readonly Payout[],
  progress: Progress,
): Promise<PlannedPayout[]> {
  const planned: PlannedPayout[] = [];
  const problems: RowProblem[] = [];
  for (let start = 0; start < payouts.length; start += ROWS_AT_ONCE) {
    progress.update(`Checked ${start} of ${payouts.length} rows`);
    const page = payouts.slice(start, start + ROWS_AT_ONCE);
    const body = { items: page.map(({ request }) => request) };
    const { results } = await unwrap(client.POST('/v1/withdrawals/batch/preview', { body }));
    for (const [index, payout] of page.entries()) {
      const answer = results[index]?.body;
      invariant(answer, 'the gateway answers for each row');
      if ('code' in answer) {
        problems.push({ row: payout.row, problem: `${answer.detail} (${answer.code})` });
        continue;
      }
      const { fee, destination, available, withdrawalId } = answer;
      planned.push({
        fee,
        destination,
        available,
        sentBefore: withdrawalId !== undefined,
        ...payout,
      });
    }
  }
  throwIfProblems([...problems, ...overdrafts(planned)]);
  return planned;
}

/** Of the rows that are yet to be sent. */
export function totalsOf(planned: readonly PlannedPayout[]): Total[] {
  return unsentBy(planned, 'chain').map((group) => ({
    chain: group[0].request.chain,
    asset: group[0].request.asset,
    rows: group.length,
    amount: formatAmount(sum(group.map(({ request }) => amountOf(request.amount)))),
    fees: formatAmount(sum(group.map(({ fee }) => amountOf(fee)))),
  }));
}

/** Rows that fit a balance one by one may not fit it together, and a refusal uses up a row's id. */
function overdrafts(planned: readonly PlannedPayout[]): RowProblem[] {
  return unsentBy(planned, 'userId').flatMap((group) => {
    const [{ row, request, available }] = group;
    const needed = sum(group.map((one) => amountOf(one.request.amount) + amountOf(one.fee)));
    if (available === null || needed <= amountOf(available)) return [];
    const problem = `${request.userId}'s ${group.length} rows need ${formatAmount(needed)} ${request.asset} with fees, and ${available} is available`;
    return [{ row, problem }];
  });
}

type Group = [PlannedPayout, ...PlannedPayout[]];

/** Grouped by asset and by one more field. */
function unsentBy(planned: readonly PlannedPayout[], field: 'chain' | 'userId'): Group[] {
  const groups = new Map<string, Group>();
  for (const payout of planned.filter(({ sentBefore }) => !sentBefore)) {
    const key = JSON.stringify([payout.request[field], payout.request.asset]);
    const group = groups.get(key);
    if (group) group.push(payout);
    else groups.set(key, [payout]);
  }
  return [...groups.values()];
}

function amountOf(decimal: string): bigint {
  const amount = parseAmount(decimal);
  invariant(amount !== undefined, 'an amount that the gateway took is a decimal');
  return amount;
}
