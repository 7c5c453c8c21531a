import { formatUnits, fromUnits } from '../../core/amount.ts';
import type { Chain } from '../../core/chain.ts';
import { amendDeposit, type Deposit } from '../../core/deposit.ts';
import type { NewEvent, Signoff } from '../../core/event.ts';
import { deriveId } from '../../core/ids.ts';
import type { Asset } from '../../core/payment.ts';
import {
  type Claim,
  exceeds,
  groupIdOf,
  lookalikeOf,
  repeatedBy,
  type Sighting,
  spellHash,
} from '../../core/sighting.ts';
import type { Session } from '../../store/database.ts';
import { userAt } from '../../store/deposit-addresses.ts';
import { lockGroup, saveDeposit } from '../../store/deposits.ts';
import { recordEvents } from '../../store/events.ts';
import { wakeSaga } from '../../store/sagas.ts';
import { type Context, TOPICS } from '../context.ts';

/** Who saw a transfer, and what they know of it. */
interface Witness {
  /** As in `Deposit.seenBy`. */
  name: string;
  chain: Chain;
  asset: Asset;
  /** Whose it is, by the witness's own records. */
  userId?: string;
  signoff?: Signoff;
}

export type Recorded =
  | { result: 'created' | 'repeated'; deposit: Deposit }
  /** The witness names another user than the deposit, or its address, has. */
  | { result: 'other_user'; deposit?: Deposit }
  /** It repeats a deposit, with a larger amount. */
  | { result: 'other_amount'; deposit: Deposit }
  /** It may be that deposit, or a second transfer. Nothing is stored. */
  | { result: 'lookalike'; deposit: Deposit };

/** Every way of detecting a deposit ends here. A new one commits together with its saga. */
export async function recordSighting(
  context: Context,
  witness: Witness,
  sighting: Sighting,
): Promise<Recorded> {
  const { database, namespace, clock, cues } = context;
  const { network } = witness.chain;
  const groupId = groupIdOf(namespace, network, sighting);
  const recorded = await database.transaction(async (tx): Promise<Recorded> => {
    const group = await lockGroup(tx, groupId);
    const known = repeatedBy(sighting, group);
    const [first] = known;
    const owner = first?.userId ?? (await userAt(tx, network, sighting));
    const userId = owner ?? witness.userId ?? null;
    if (witness.userId !== undefined && witness.userId !== userId) {
      return { result: 'other_user', deposit: first };
    }
    const now = clock.now();
    if (!first) {
      const lookalike = !witness.chain.reader && lookalikeOf(sighting, witness.name, group);
      if (lookalike) return { result: 'lookalike', deposit: lookalike };
      const deposit = newDeposit(witness, sighting, { groupId, userId }, now);
      await saveDeposit(tx, { deposit, signoff: witness.signoff }, now);
      return { result: 'created', deposit };
    }
    // An amount that is still confirming will be read from the chain again.
    if (first.status !== 'CONFIRMING' && exceeds(sighting, witness.asset, known)) {
      return { result: 'other_amount', deposit: first };
    }
    if (sighting.confirmed && first.status === 'CONFIRMING') await wakeSaga(tx, first.id, now);
    return { result: 'repeated', deposit: await noteRepeat(tx, first, witness, userId, now) };
  });
  cues.announce(TOPICS.sagas);
  return recorded;
}

function newDeposit(
  { name, chain, asset }: Witness,
  { txHash, index, from, to, memo, units, confirmed }: Sighting,
  { groupId, userId }: Pick<Deposit, 'groupId' | 'userId'>,
  now: number,
): Deposit {
  return {
    id: deriveId(groupId, String(index), memo ?? ''),
    groupId,
    chain: chain.settings.id,
    network: chain.network,
    txHash: spellHash(txHash),
    index,
    from,
    to,
    memo,
    asset,
    amount: fromUnits(units, asset.decimals),
    userId,
    seenBy: [name],
    status: confirmed ? 'SCREENING' : 'CONFIRMING',
    reason: null,
    screening: null,
    approvals: [],
    releasedBy: null,
    version: 1,
    createdAt: now,
    updatedAt: now,
  };
}

async function noteRepeat(
  tx: Session,
  known: Deposit,
  { name, signoff }: Witness,
  userId: string | null,
  now: number,
): Promise<Deposit> {
  const seenBy = [...new Set([...known.seenBy, name])];
  const quiet = userId === known.userId;
  if (quiet && seenBy.length === known.seenBy.length) return known;
  const deposit = quiet ? { ...known, seenBy } : amendDeposit(known, { seenBy, userId }, now);
  await saveDeposit(tx, { deposit, quiet, signoff }, now);
  return deposit;
}

/** A witness speaks of money that Sluice will not book. That needs a person, so it is an event. */
export async function dispute(
  { database, clock, log }: Context,
  { name, chain, asset }: Witness,
  { txHash, to, memo, units }: Claim,
  code: string,
): Promise<void> {
  const place = { seenBy: name, chain: chain.settings.id, txHash, code };
  const amount = formatUnits(units, asset.decimals);
  const event: NewEvent = {
    type: 'deposit.disputed',
    data: { ...place, to, memo, asset: asset.symbol, amount },
  };
  await recordEvents(database, [event], clock.now());
  log.warn(place, 'a reported deposit was not booked');
}
