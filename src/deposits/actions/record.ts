import { formatUnits } from '../../core/amount.ts';
import type { Context } from '../../db/context.ts';
import type { Session } from '../../db/database.ts';
import { TOPICS } from '../../db/wakeups.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent } from '../../events/rules/event.ts';
import { userAt } from '../queries/addresses.ts';
import { lockAddress, lockFoundByBalance, lockGroup, saveDeposit } from '../queries/deposits.ts';
import { followSighting, hasArrived } from '../rules/confirmation.ts';
import { amendDeposit, type Deposit } from '../rules/deposit.ts';
import {
  exceedsBooked,
  fallsShortOfReport,
  groupIdOf,
  newDeposit,
  possibleDuplicateOf,
  type ReportedTransfer,
  type Reporter,
  repeatedBy,
  type Sighting,
} from '../rules/sighting.ts';
import { admitDeposit } from './admit.ts';
import { applyThresholds, clearIfBorneOut } from './believed-reports.ts';
import { isAlreadyOwned, isGas, noteGas } from './house-money.ts';

export type Recorded =
  | { result: 'created' | 'repeated'; deposit: Deposit }
  /** The reporter names another user than the deposit, or its address, has. */
  | { result: 'other_user'; deposit?: Deposit }
  /** It repeats a deposit, with a larger amount, or shows less than was reported. */
  | { result: 'other_amount'; deposit: Deposit }
  /** It may be that deposit, or a second transfer. Nothing is stored. */
  | { result: 'possible_duplicate'; deposit: Deposit }
  /** The house sent it, to pay for a sweep. */
  | { result: 'gas'; deposit?: undefined }
  /** A collection, a transfer between hot wallets, or one from an address to itself. */
  | { result: 'house_transfer'; deposit?: undefined };

type NewTransfer = Pick<Deposit, 'groupId' | 'userId'> & { registered: boolean };

/** Every transfer that is seen ends here. A new deposit commits together with its saga. */
export async function recordSighting(
  context: Context,
  reporter: Reporter,
  sighting: Sighting,
): Promise<Recorded> {
  const { database, clock, wakeups } = context;
  const recorded = await database.transaction(async (tx): Promise<Recorded> => {
    const match = await lockAndMatch(context, tx, reporter, sighting);
    if ('result' in match) return match;
    const { chain, signoff } = reporter;
    if (await isGas(tx, chain, sighting)) {
      await noteGas(tx, chain, sighting);
      return { result: 'gas' };
    }
    if (await isAlreadyOwned(tx, chain, sighting, match)) return { result: 'house_transfer' };
    const now = clock.now();
    const seen = newDeposit(reporter, sighting, match, now);
    const proven = chain.reader && match.registered && !sighting.unverified;
    const deposit = proven ? seen : await applyThresholds(tx, reporter, seen, now);
    return { result: 'created', deposit: await admitDeposit(tx, chain, { deposit, signoff }, now) };
  });
  wakeups.announce(TOPICS.sagas);
  return recorded;
}

/** The same, but undefined where that would make a new deposit. */
export async function recordRepeat(
  context: Context,
  reporter: Reporter,
  sighting: Sighting,
): Promise<Recorded | undefined> {
  const match = await context.database.transaction((tx) =>
    lockAndMatch(context, tx, reporter, sighting),
  );
  return 'result' in match ? match : undefined;
}

/** The outcome for a sighting that repeats or clashes. For a new one, its deposit's group and user. */
async function lockAndMatch(
  { namespace, clock }: Context,
  tx: Session,
  reporter: Reporter,
  sighting: Sighting,
): Promise<Recorded | NewTransfer> {
  const { network, reader } = reporter.chain;
  await lockAddress(tx, network, sighting.to);
  const groupId = groupIdOf(namespace, network, sighting);
  const group = await lockGroup(tx, groupId);
  const repeated = repeatedBy(sighting, group);
  let arrived = repeated.filter(hasArrived);
  if (arrived.length === 0 && reader?.balances) {
    arrived = await lockFoundByBalance(tx, network, sighting);
  }
  // Only the chain's own place for a transfer can bring back a deposit that is void.
  const placed = repeated.find(({ index }) => index !== null && index === sighting.index);
  const confirming = repeated.filter(({ status }) => status === 'CONFIRMING');

  const first = arrived[0] ?? placed ?? confirming[0];
  const owner = first?.userId ?? (await userAt(tx, network, sighting));
  const userId = owner ?? reporter.userId ?? null;
  if (reporter.userId !== undefined && reporter.userId !== userId) {
    return { result: 'other_user', deposit: first };
  }
  if (!first) {
    const duplicate = sighting.unverified
      ? group[0]
      : !reader && possibleDuplicateOf(sighting, reporter.name, group);
    if (duplicate) return { result: 'possible_duplicate', deposit: duplicate };
    return { groupId, userId, registered: owner !== null };
  }
  // An amount that has not arrived will be read from the chain again.
  if (hasArrived(first) && exceedsBooked(sighting, reporter.asset, [...arrived, ...confirming])) {
    return { result: 'other_amount', deposit: first };
  }
  if (!reader && fallsShortOfReport(sighting, reporter, arrived)) {
    return { result: 'other_amount', deposit: first };
  }
  const now = clock.now();
  // A reorg may have moved the transaction since it was confirmed.
  const moved = sighting.confirmed && hasArrived(first) && first.sinceHeight === null;
  const seen = { userId, height: (moved ? sighting.height : null) ?? first.height };
  const claimed = owner === null && userId !== null;
  const known = claimed
    ? await applyThresholds(tx, reporter, first, now)
    : await clearIfBorneOut(tx, reporter, first);
  const noted = await noteRepeat(tx, known, reporter, seen, now);
  const change = first === placed && !hasArrived(first) && followSighting(noted, sighting, now);
  const deposit = change ? await admitDeposit(tx, reporter.chain, change, now) : noted;
  return { result: 'repeated', deposit };
}

async function noteRepeat(
  tx: Session,
  known: Deposit,
  { name, signoff }: Reporter,
  { userId, height }: Pick<Deposit, 'userId' | 'height'>,
  now: number,
): Promise<Deposit> {
  const seenBy = [...new Set([...known.seenBy, name])];
  const quiet = userId === known.userId;
  if (quiet && seenBy.length === known.seenBy.length && height === known.height) return known;
  const patch = { seenBy, userId, height };
  const deposit = quiet ? { ...known, ...patch } : amendDeposit(known, patch, now);
  await saveDeposit(tx, { deposit, quiet, signoff }, now);
  return deposit;
}

/** Money was reported that Sluice will not book. That needs a person, so it is an event. */
export async function recordDispute(
  { database, clock, log }: Context,
  { name, chain, asset }: Reporter,
  { txHash, to, memo, units }: ReportedTransfer,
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
