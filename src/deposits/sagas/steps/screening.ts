import { BackendError } from '../../../core/errors.ts';
import { HOUSE_USER } from '../../../core/ids.ts';
import type { Screened, Screening } from '../../../core/screening.ts';
import { screen } from '../../../policy/actions/screen.ts';
import { checkForForgottenRefund } from '../../actions/forgotten-refund.ts';
import * as deposits from '../../rules/deposit.ts';
import type { StepResults } from '../saga.ts';
import type { StepDependencies } from './dependencies.ts';
import { readDeposit, updateDeposit } from './update.ts';

export async function screenSource(
  { context, screening }: StepDependencies,
  id: string,
): Promise<StepResults['screenSource']> {
  const deposit = await readDeposit(context.database, id);
  if (deposits.verdictOn(deposit) !== 'pending') return deposits.verdictOn(deposit);
  const screened = await screenDeposit(screening, deposit);
  // The first verdict stands.
  const stored = await updateDeposit(context, id, (from) =>
    deposits.verdictOn(from) === 'pending'
      ? { deposit: { ...from, screening: screened }, quiet: true }
      : null,
  );
  if (screened.verdict === 'pending' && screened.outage) {
    throw new BackendError(screened.outage.code, screened.outage.message);
  }
  return deposits.verdictOn(stored);
}

async function screenDeposit(screening: Screening, deposit: deposits.Deposit): Promise<Screened> {
  const { id, userId, chain, asset, amount, from, to, txHash, createdAt } = deposit;
  const screener = screening.screeners.find(({ chains }) => chains.includes(chain))?.name;
  // A list needs a sender, and a screener at least a transaction. With neither, a person decides.
  const foundByBalance = deposit.sinceHeight !== null;
  if (from === null && (screener ? foundByBalance : screening.blocked)) {
    const hit = { screener: screener ?? 'blockedList', details: { sourceUnknown: true } };
    return { verdict: 'hit', hits: [hit], progress: {} };
  }
  const transfer = { id, chain, asset: asset.symbol, amount, txHash, at: createdAt };
  const parties = { userId: userId ?? HOUSE_USER, address: from, recipient: to };
  const subject = { direction: 'deposit', ...transfer, ...parties } as const;
  return screen(screening, subject, deposit.screening?.progress);
}

export async function credit({ context, balances }: StepDependencies, id: string): Promise<'done'> {
  const deposit = await readDeposit(context.database, id);
  if (deposit.status !== 'SCREENING') return 'done';
  const holdReason = await checkForForgottenRefund(context, deposit);
  await updateDeposit(context, id, (from, now) =>
    deposits.credit(from, { balances, holdReason }, now),
  );
  return 'done';
}

export async function quarantine({ context }: StepDependencies, id: string): Promise<'done'> {
  await updateDeposit(context, id, deposits.quarantine);
  return 'done';
}
