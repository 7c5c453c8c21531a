import { z } from 'zod';
import { formatAmount } from '../core/amount.ts';
import type { Screened } from '../core/screening.ts';
import { actionsOf, amount, orNull, reason, time, timeOf } from '../http/fields.ts';
import { Problem, problem } from '../http/problem.ts';
import type { Reply } from '../http/reply.ts';
import type { Call } from '../http/route.ts';
import { mayAct } from '../http/scope.ts';
import type { ActionResult } from './actions/result.ts';
import type { DepositService } from './actions/service.ts';
import { refundsOf } from './queries/deposits.ts';
import { findSagas, type StoredSaga } from './queries/sagas.ts';
import {
  DEPOSIT_ACTIONS,
  DEPOSIT_STATUSES,
  type Deposit,
  possibleActions,
  REFUND_STATUSES,
  type Refund,
} from './rules/deposit.ts';
import type { DepositServices } from './services.ts';

const hitsSchema = z
  .array(z.object({ screener: z.string(), details: z.record(z.string(), z.unknown()) }))
  .nullable()
  .meta({ description: 'What screening found. Null for a key that is no approver.' });

const refundSchema = z
  .object({
    id: z.string(),
    requestId: z.string(),
    destination: z.object({ address: z.string(), memo: z.string().nullable() }),
    status: z.enum(REFUND_STATUSES),
    reason: z.union([reason, z.null()]),
    hits: hitsSchema,
    withdrawalId: z.string().nullable(),
    orderedBy: z.string(),
    createdAt: time,
  })
  .meta({ id: 'Refund' });

const sagaSchema = z
  .object({
    kind: z.enum(['screening', 'refund']),
    step: z.string().nullable().meta({ description: 'Null until an engine has started it.' }),
    attempts: z.int().meta({ description: 'Tries of that step in a row. Polling adds none.' }),
    lastError: z.union([reason, z.null()]).meta({ description: 'Null again once a try succeeds.' }),
    updatedAt: time,
    endedAt: time.nullable(),
  })
  .meta({ id: 'Saga', description: "The deposit's latest saga." });

export const depositSchema = z
  .object({
    id: z.string(),
    userId: z.string().nullable(),
    chain: z.string(),
    asset: z.string(),
    amount,
    txHash: z.string(),
    index: z.int().nullable().meta({ description: 'Its place in the transaction.' }),
    foundByBalance: z.object({ fromHeight: z.int(), toHeight: z.int() }).nullable().meta({
      description:
        'Where only a balance showed it: the blocks in which it arrived. Its `txHash` then names no transaction.',
    }),
    from: z.string().nullable(),
    to: z.string(),
    memo: z.string().nullable(),
    seenBy: z
      .array(z.string())
      .meta({ description: "`api`, `chain`, `balance`, or a provider's name." }),
    status: z.enum(DEPOSIT_STATUSES),
    reason: z.union([reason, z.null()]),
    hits: hitsSchema,
    approvals: z
      .array(z.object({ actor: z.string(), userId: z.string() }))
      .meta({ description: 'Who has asked for its release, and for which user.' }),
    reportedBy: z.string().nullable().meta({
      description: "Under `policy.movements`: the key on whose word alone the money is Sluice's.",
    }),
    aboveThreshold: z.boolean().meta({
      description: 'That report needs a quorum of approvers, and its key cannot decide it.',
    }),
    releasedBy: z.string().nullable(),
    refunds: z.array(refundSchema).meta({ description: 'Oldest first.' }),
    saga: sagaSchema,
    actions: actionsOf(DEPOSIT_ACTIONS),
    version: z.int(),
    createdAt: time,
    updatedAt: time,
  })
  .meta({ id: 'Deposit' });

type Viewer = Pick<Call<DepositServices>, 'services' | 'caller'>;
type HitsOf = (screening: Screened | null) => z.output<typeof hitsSchema>;

export async function showDeposits(
  { services, caller }: Viewer,
  deposits: readonly Deposit[],
): Promise<z.output<typeof depositSchema>[]> {
  const { database } = services.context;
  const ids = deposits.map(({ id }) => id);
  const allRefunds = await refundsOf(database, ids);
  const sagas = await findSagas(database, [...ids, ...allRefunds.map(({ id }) => id)]);
  const sagasById = new Map(sagas.map((saga) => [saga.id, saga]));
  const hitsOf: HitsOf = (screening) => {
    if (!caller.roles.includes('approver')) return null;
    return screening?.verdict === 'hit' ? screening.hits : [];
  };
  const rules = mayAct(caller, ['approver']) && services.deposits?.releaseRules;
  return deposits.map((stored) => {
    const { groupId: _, network: __, screening, height, sinceHeight, ...deposit } = stored;
    const refunds = allRefunds.filter(({ depositId }) => depositId === deposit.id);
    return {
      ...deposit,
      asset: deposit.asset.symbol,
      amount: formatAmount(deposit.amount),
      foundByBalance:
        sinceHeight === null ? null : { fromHeight: sinceHeight + 1, toHeight: height as number },
      hits: hitsOf(screening),
      refunds: refunds.map((refund) => showRefund(refund, hitsOf)),
      saga: showSaga(sagasById.get((refunds.at(-1) ?? deposit).id) as StoredSaga),
      actions: rules ? possibleActions(stored, caller.name, rules) : [],
      createdAt: timeOf(deposit.createdAt),
      updatedAt: timeOf(deposit.updatedAt),
    };
  });
}

export async function showDeposit(viewer: Viewer, deposit: Deposit): Promise<unknown> {
  return (await showDeposits(viewer, [deposit]))[0];
}

function showRefund(refund: Refund, hitsOf: HitsOf): z.output<typeof refundSchema> {
  const { id, requestId, destination, status, reason, screening, orderedBy } = refund;
  // One that failed after its address was cleared did so through its withdrawal.
  const sent = ['SENT', 'COMPLETED', 'FAILED'].includes(status) && screening?.verdict === 'clear';
  return {
    id,
    requestId,
    destination,
    status,
    reason,
    hits: hitsOf(screening),
    withdrawalId: sent ? refund.withdrawalId : null,
    orderedBy,
    createdAt: timeOf(refund.createdAt),
  };
}

function showSaga(saga: StoredSaga): z.output<typeof sagaSchema> {
  const { kind, step, attempts, lastError, updatedAt, endedAt } = saga;
  const times = { updatedAt: timeOf(updatedAt), endedAt: orNull(endedAt, timeOf) };
  return { kind, step, attempts, lastError, ...times };
}

export function requireDeposits({ services }: Viewer): DepositService {
  if (services.deposits) return services.deposits;
  throw new Problem(409, 'deposits_disabled', 'Deposits are off. Add `deposits: {}` to the config');
}

const FAILURES = {
  malformed: 400,
  forbidden: 403,
  missing: 404,
  conflict: 409,
  refuted: 422,
  unavailable: 503,
};

export async function showResult<Record>(
  result: ActionResult<Record>,
  show: (record: Record) => unknown,
): Promise<Reply> {
  if ('reason' in result) {
    return problem(FAILURES[result.result], result.reason, { id: result.id });
  }
  return { status: result.result === 'created' ? 201 : 200, body: await show(result.record) };
}
