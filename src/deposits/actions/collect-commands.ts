import { fromUnits, MAX_WHOLE_DIGITS, smallest } from '../../core/amount.ts';
import type { Reason } from '../../core/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { CommandHandler, CommandHandlers } from '../../payments/lane/commands.ts';
import type { LeasedLane } from '../../payments/lane/leased-lane.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import { isRecovering } from '../../payments/queries/unexplained.ts';
import type { Answer } from '../../payments/rules/command.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import { madeAmong } from '../queries/addresses.ts';
import { isCollecting } from '../queries/collections.ts';
import { saveHoldingChanges } from '../queries/holdings.ts';
import { admitCollection, type CollectionRules, planAddress } from '../rules/collection.ts';
import { type Holding, withAllClean } from '../rules/holding.ts';
import { reviewAddresses, startCollections } from './collect.ts';
import type { ChainCollector, MakeAddressesCommand } from './collector.ts';

// What needs the seed is done by the process that drives the collecting lane.

export type CollectCommand = Signoff & { type: 'collect'; address: string; asset: string | null };
export type RecoverCommand = Signoff & { type: 'recover'; address: string; contract: string };

export const NO_COLLECTOR: Reason = {
  code: 'cannot_collect',
  message: 'Sluice does not collect from addresses on that chain',
};

const NOT_MADE: Reason = {
  code: 'cannot_collect',
  message: 'Sluice did not make that address for the collecting wallet',
};

const NOTHING: Reason = {
  code: 'nothing_to_collect',
  message: 'The address is not known to hold any of that',
};

const IN_PROGRESS: Reason = {
  code: 'collection_in_progress',
  message: 'A collection of that from the address has not ended yet',
};

type Handler<Command> = (
  collector: ChainCollector,
  lane: LeasedLane,
  command: Command,
) => Promise<Answer>;

/** `collectors` is by chain. */
export function collectCommands(collectors: ReadonlyMap<string, ChainCollector>): CommandHandlers {
  const whenAble =
    <Command>(handle: Handler<Command>): CommandHandler<Command> =>
    async (lane, command) => {
      const collector = collectors.get(lane.settings.id);
      if (!collector?.setup.open || lane.settings.collect?.wallet !== lane.wallet.name) {
        return { refused: NO_COLLECTOR };
      }
      const obstacle = await collector.obstacle(lane.state);
      if (obstacle) return { refused: { ...NO_COLLECTOR, message: obstacle.message } };
      return handle(collector, lane, command);
    };
  return {
    make_addresses: whenAble(makeAddresses),
    collect: whenAble(collect),
    recover: whenAble(recover),
  };
}

const makeAddresses: Handler<MakeAddressesCommand> = async (collector, lane, { salts }) => ({
  destinations: await collector.of(lane.state).makeAddresses(salts),
});

/** Collects all that an address holds, whatever its screening and its size. */
const collect: Handler<CollectCommand> = async (collector, lane, command) => {
  const { context, wallet, state } = lane;
  const { address, asset, actor, note } = command;
  const { chain, backend } = wallet;
  const rules = await collector.rules(state);
  const isAsked = (holding: Holding): boolean => holding.asset === (asset ?? holding.asset);
  const result = await context.database.transaction(async (tx): Promise<Reason | string[]> => {
    if (await isRecovering(tx, chain.settings.id)) return IN_RECOVERY;
    const [before] = await reviewAddresses(context, tx, chain, [address]);
    if (before?.made?.issuer !== backend) return NOT_MADE;
    if (before.holdings.some((one) => isAsked(one) && one.collectionId)) return IN_PROGRESS;

    const changes = before.holdings.map((holding) => {
      const ids = before.notCredited(holding).map(({ id }) => id);
      return isAsked(holding) ? withAllClean(holding, ids) : { holding, postings: [] };
    });
    const after = { ...before, holdings: changes.map(({ holding }) => holding) };
    // A refusal must waive nothing.
    const obstacle = obstacleAt(after.holdings, after.holdings.filter(isAsked), rules);
    if (obstacle) return obstacle;
    await saveHoldingChanges(tx, changes, lane.now);
    const terms = { chain, lane: state, backend, rules, isDue: isAsked, signoff: { actor, note } };
    return startCollections(context, tx, [after], terms);
  });
  context.wakeups.announce(TOPICS.roster);
  return Array.isArray(result) ? { withdrawalIds: result } : { refused: result };
};

function obstacleAt(
  holdings: readonly Holding[],
  asked: readonly Holding[],
  rules: CollectionRules,
): Reason | undefined {
  const due = asked.filter(({ amount }) => amount > 0n);
  if (due.length === 0) return NOTHING;
  const blocked = planAddress(holdings, due, rules).find((plan) => 'obstacle' in plan);
  return blocked && { ...NO_COLLECTOR, message: blocked.obstacle.message };
}

/** Moves all of a token that is not configured to the collecting wallet. */
const recover: Handler<RecoverCommand> = async (_, lane, { address, contract, actor, note }) => {
  const { context, wallet, state } = lane;
  const { database, namespace, wakeups } = context;
  const { chain, backend } = wallet;
  const made = (await madeAmong(database, chain.network, [address])).get(address);
  if (made?.issuer !== backend || !chain.reader?.balances) return { refused: NOT_MADE };
  if (await isRecovering(database, chain.settings.id)) return { refused: IN_RECOVERY };
  if (await isCollecting(database, chain.network, address, contract))
    return { refused: IN_PROGRESS };

  const { units } = await chain.reader.balances.read([address], lane.funds.height ?? 0, contract);
  const held = smallest([units.get(address) ?? 0n, 10n ** BigInt(MAX_WHOLE_DIGITS) - 1n]);
  if (held === 0n) return { refused: NOTHING };
  const asset = { symbol: contract, decimals: 0, contract };
  const source = { address, salt: made.salt };
  const collection = { chain, lane: state, source, asset, amount: fromUnits(held, 0) };
  const change = admitCollection(collection, namespace, { actor, note }, lane.now);
  await lane.commit(false, async (tx) => {
    await insertWithdrawals(tx, [change], lane.now);
    return {};
  });
  wakeups.announce(TOPICS.roster);
  return { withdrawalIds: [change.withdrawal.id] };
};
