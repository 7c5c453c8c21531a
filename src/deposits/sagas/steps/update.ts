import { invariant } from '../../../core/errors.ts';
import type { Context } from '../../../db/context.ts';
import type { Session } from '../../../db/database.ts';
import { findDeposit, findRefund, lockDeposit, saveDeposit } from '../../queries/deposits.ts';
import type { Deposit, DepositChange } from '../../rules/deposit.ts';
import type { DepositAndRefund } from '../../rules/refund.ts';

type Decide<State> = (state: State, now: number) => DepositChange | null;

export async function readDeposit(session: Session, id: string): Promise<Deposit> {
  const deposit = await findDeposit(session, id);
  invariant(deposit, 'a saga runs against the database that started it');
  return deposit;
}

export async function readRefund(session: Session, id: string): Promise<DepositAndRefund> {
  const refund = await findRefund(session, id);
  invariant(refund, 'a saga runs against the database that started it');
  return { refund, deposit: await readDeposit(session, refund.depositId) };
}

/** Decides under the deposit's lock, since two processes may run one step at once. */
export function updateDeposit(
  context: Context,
  id: string,
  decide: Decide<Deposit>,
): Promise<Deposit> {
  return context.database.transaction(async (tx) => {
    const deposit = await lockDeposit(tx, id);
    invariant(deposit, 'a saga runs against the database that started it');
    const now = context.clock.now();
    const change = decide(deposit, now);
    if (change) await saveDeposit(tx, change, now);
    return change?.deposit ?? deposit;
  });
}

export async function updateRefund(
  context: Context,
  id: string,
  decide: Decide<DepositAndRefund>,
): Promise<DepositAndRefund> {
  const { depositId } = (await readRefund(context.database, id)).refund;
  return context.database.transaction(async (tx) => {
    await lockDeposit(tx, depositId);
    const state = await readRefund(tx, id);
    const now = context.clock.now();
    const change = decide(state, now);
    if (change) await saveDeposit(tx, change, now);
    return { ...state, ...change };
  });
}
