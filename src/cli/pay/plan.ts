import { type Schemas, type SluiceClient, SluiceError, unwrap } from '../../client/client.ts';
import { formatAmount, largest, parseAmount, sum } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import { type Payout, type RowProblem, refuseOn } from './payouts.ts';
import type { Progress } from './progress.ts';

const ROWS_AT_ONCE = 8;
/** These are about one row. Any other status is about the key or the gateway. */
const ROW_AT_FAULT = [400, 409, 422];

export interface PlannedPayout extends Payout {
  fee: string;
  /** An earlier run sent it, so this one only reports it. */
  sentBefore: boolean;
}

export interface Total {
  chain: string;
  asset: string;
  rows: number;
  amount: string;
  fees: string;
}

/** Asks the gateway about every row, and creates nothing. Throws if any would be refused. */
export async function plan(
  client: SluiceClient,
  payouts: readonly Payout[],
  progress: Progress,
): Promise<PlannedPayout[]> {
  const planned: PlannedPayout[] = [];
  const problems: RowProblem[] = [];
  const planRow = async (payout: Payout): Promise<void> => {
    try {
      planned.push({ ...payout, ...(await lookUp(client, payout.request)) });
    } catch (error) {
      if (!(error instanceof SluiceError && ROW_AT_FAULT.includes(error.status))) throw error;
      problems.push({ row: payout.row, problem: `${error.message} (${error.code})` });
    }
  };
  for (let start = 0; start < payouts.length; start += ROWS_AT_ONCE) {
    progress.update(`Checked ${start} of ${payouts.length} rows`);
    await Promise.all(payouts.slice(start, start + ROWS_AT_ONCE).map(planRow));
  }
  planned.sort((a, b) => a.row - b.row);
  refuseOn([...problems, ...(await overdrafts(client, planned))]);
  return planned;
}

/** Of the rows that are yet to be sent. */
export function totalsOf(planned: readonly PlannedPayout[]): Total[] {
  return unsentBy(planned, 'chain').map((group) => ({
    chain: group[0].request.chain,
    asset: group[0].request.asset,
    rows: group.length,
    amount: formatAmount(sum(group.map(({ request }) => exactly(request.amount)))),
    fees: formatAmount(sum(group.map(({ fee }) => exactly(fee)))),
  }));
}

async function lookUp(
  client: SluiceClient,
  request: Schemas['WithdrawalRequest'],
): Promise<Pick<PlannedPayout, 'fee' | 'sentBefore'>> {
  const { requestId, ...order } = request;
  const params = { query: { requestId, kind: 'user' } } as const;
  const [earlier] = (await unwrap(client.GET('/v1/withdrawals', { params }))).data;
  if (!earlier) {
    const { fee } = await unwrap(client.POST('/v1/withdrawals/preview', { body: order }));
    return { fee, sentBefore: false };
  }
  // Its id is taken, so this can create nothing, and it tells whether the content is the same.
  const repeat = client.POST('/v1/withdrawals', { body: request });
  if ((await repeat).response.status !== 422) await unwrap(repeat);
  return { fee: earlier.fee, sentBefore: true };
}

/** Rows that fit a balance one by one may not fit it together, and a refusal uses up a row's id. */
async function overdrafts(client: SluiceClient, planned: PlannedPayout[]): Promise<RowProblem[]> {
  const problems: RowProblem[] = [];
  for (const group of unsentBy(planned, 'userId').filter(({ length }) => length > 1)) {
    const [{ row, request }] = group;
    const { userId, asset } = request;
    const params = { path: { userId } };
    const { data } = await unwrap(client.GET('/v1/users/{userId}/balances', { params }));
    const available = exactly(data.find((one) => one.asset === asset)?.available ?? '0');
    const costs = group.map(({ request, fee }) => exactly(request.amount) + exactly(fee));
    // A row that passed its preview without the funds shows that the balances are kept elsewhere.
    if (sum(costs) <= available || largest(costs) > available) continue;
    const [needed, had] = [sum(costs), available].map(formatAmount);
    const problem = `${userId}'s ${group.length} rows need ${needed} ${asset} with fees, and ${had} is available`;
    problems.push({ row, problem });
  }
  return problems;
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

function exactly(decimal: string): bigint {
  const amount = parseAmount(decimal);
  invariant(amount !== undefined, 'an amount that the gateway took is a decimal');
  return amount;
}
