import { fromUnits } from '../../core/amount.ts';
import * as deposits from '../../core/deposit.ts';
import { BackendError } from '../../core/errors.ts';
import { HOUSE_USER } from '../../core/ledger.ts';
import type { Screened, Screening } from '../../core/screening.ts';
import { checkDeposit } from '../../core/sighting.ts';
import { screen } from '../../engine/policy/screen.ts';
import type { Answers } from '../saga.ts';
import { amend, readDeposit } from './amend.ts';
import type { Tools } from './steps.ts';

export async function confirm({ context }: Tools, id: string): Promise<Answers['confirm']> {
  let deposit = await readDeposit(context.database, id);
  if (deposit.status === 'CONFIRMING') {
    const { txHash, to: recipient, asset } = deposit;
    const chain = context.chains.get(deposit.chain);
    if (!chain?.reader || chain.network !== deposit.network) {
      throw new BackendError('unknown_chain', `The config has no endpoint for ${deposit.chain}`);
    }
    const checked = checkDeposit(deposit, await chain.reader.receipt({ txHash, recipient, asset }));
    if ('unseen' in checked) return 'pending';
    const [seen] = 'sightings' in checked ? checked.sightings : [];
    const patch: Partial<deposits.Deposit> = seen
      ? { status: 'SCREENING', from: seen.from, amount: fromUnits(seen.units, asset.decimals) }
      : { status: 'VOID', reason: 'refuted' in checked ? checked.refuted : null };
    deposit = await amend(context, id, (from, now) =>
      from.status === 'CONFIRMING' ? { deposit: deposits.amendDeposit(from, patch, now) } : null,
    );
  }
  return deposit.status === 'VOID' ? 'void' : 'confirmed';
}

export async function screenSource(
  { context, screening }: Tools,
  id: string,
): Promise<Answers['screenSource']> {
  const deposit = await readDeposit(context.database, id);
  if (deposits.verdictOn(deposit) !== 'pending') return deposits.verdictOn(deposit);
  const screened = await screenDeposit(screening, deposit);
  // The first verdict stands.
  const stored = await amend(context, id, (from) =>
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
  const hasScreener = screening.screeners.some(({ chains }) => chains.includes(chain));
  if (from === null && screening.blocked && !hasScreener) {
    // A list can say nothing about a sender that nobody knows, and silence is no pass.
    const hit = { screener: 'blockedList', details: { sourceUnknown: true } };
    return { verdict: 'hit', hits: [hit], progress: {} };
  }
  const transfer = { id, chain, asset: asset.symbol, amount, txHash, at: createdAt };
  const parties = { userId: userId ?? HOUSE_USER, address: from, recipient: to };
  const subject = { direction: 'deposit', ...transfer, ...parties } as const;
  return screen(screening, subject, deposit.screening?.progress);
}

export async function credit({ context, balances }: Tools, id: string): Promise<'done'> {
  await amend(context, id, (deposit, now) => deposits.credit(deposit, balances, now));
  return 'done';
}

export async function quarantine({ context }: Tools, id: string): Promise<'done'> {
  await amend(context, id, deposits.quarantine);
  return 'done';
}
