import type { Chain, ChainReader } from '../../../core/chain.ts';
import { BackendError, type Reason } from '../../../core/errors.ts';
import type { Context } from '../../../db/context.ts';
import { admitDeposit } from '../../actions/admit.ts';
import { watchedOn } from '../../queries/addresses.ts';
import { lockAddress, lockDeposit, lockFoundByBalance } from '../../queries/deposits.ts';
import { BOOKED_BY_BALANCE, followSighting, REORGED } from '../../rules/confirmation.ts';
import { amendDeposit, type Deposit } from '../../rules/deposit.ts';
import { checkDeposit, type Sighting } from '../../rules/sighting.ts';
import type { StepResults } from '../saga.ts';
import type { StepDependencies } from './dependencies.ts';
import { readDeposit } from './update.ts';

type Finding = { seen: Sighting } | { gone: Reason };

/** `void` ends the saga, also for a deposit below the minimum. Either may get another later. */
export async function confirm(
  { context }: StepDependencies,
  id: string,
): Promise<StepResults['confirm']> {
  let deposit = await readDeposit(context.database, id);
  if (deposit.status === 'CONFIRMING') {
    const chain = context.chains.get(deposit.chain);
    if (!chain?.reader || chain.network !== deposit.network) {
      throw new BackendError('unknown_chain', `The config has no endpoint for ${deposit.chain}`);
    }
    const finding = await askChain(context, chain.reader, deposit);
    if (finding) deposit = await storeFinding(context, chain, deposit, finding);
  }
  if (deposit.status === 'CONFIRMING') return 'pending';
  return deposit.status === 'VOID' || deposit.status === 'BELOW_MINIMUM' ? 'void' : 'confirmed';
}

async function askChain(
  { database }: Context,
  reader: ChainReader,
  deposit: Deposit,
): Promise<Finding | undefined> {
  const { network, txHash, to: recipient, asset, height } = deposit;
  const receipt = await reader.receipt({ txHash, recipient, asset });
  const checked = checkDeposit(deposit, receipt);
  if ('sightings' in checked) return { seen: checked.sightings[0] as Sighting };
  if ('refuted' in checked) return { gone: checked.refuted };
  // One that is back in the pool is waited for.
  if (receipt.state !== 'unseen' || height === null) return undefined;
  const newest = await reader.scan?.({ cursor: null, watched: watchedOn(database, network) });
  return newest && newest.finalHeight >= height ? { gone: REORGED } : undefined;
}

function storeFinding(
  { database, clock }: Context,
  chain: Chain,
  asked: Deposit,
  finding: Finding,
): Promise<Deposit> {
  const { id, network, to } = asked;
  return database.transaction(async (tx) => {
    await lockAddress(tx, network, to);
    const deposit = (await lockDeposit(tx, id)) as Deposit;
    // The scan may have seen it since, in another block.
    if (deposit.status !== 'CONFIRMING' || deposit.height !== asked.height) return deposit;
    const now = clock.now();
    const makeVoid = (reason: Reason): Promise<Deposit> => {
      const change = { deposit: amendDeposit(deposit, { status: 'VOID', reason }, now) };
      return admitDeposit(tx, chain, change, now);
    };
    if ('gone' in finding) return makeVoid(finding.gone);
    if ((await lockFoundByBalance(tx, network, finding.seen)).length > 0) {
      return makeVoid(BOOKED_BY_BALANCE);
    }
    const change = followSighting(deposit, finding.seen, now);
    return change ? admitDeposit(tx, chain, { ...change, resume: false }, now) : deposit;
  });
}
