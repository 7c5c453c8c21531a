import { fitsDecimals, formatAmount } from '../../core/amount.ts';
import type { ParsedDestination } from '../../core/chain.ts';
import { BackendError, invariant, type Reason } from '../../core/errors.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { Signoff } from '../../events/rules/event.ts';
import type { LeasedLane } from '../../payments/lane/leased-lane.ts';
import { insertWithdrawals } from '../../payments/queries/changes.ts';
import { findLaneByLabel } from '../../payments/queries/lanes.ts';
import { isRecovering } from '../../payments/queries/unexplained.ts';
import { findWithdrawal } from '../../payments/queries/withdrawals.ts';
import type { Answer } from '../../payments/rules/command.ts';
import { RECIPIENT_STOPPED } from '../../payments/rules/gate.ts';
import { IN_RECOVERY } from '../../payments/rules/recovery.ts';
import { CONFIG_MISMATCH } from '../../payments/rules/terms.ts';
import { admitHouseTransfer, COLD, movable, transferId } from '../rules.ts';
import { NO_COLD_ADDRESS } from './sweep.ts';
import { mayBeFunded } from './top-up.ts';

export type TransferCommand = Signoff & {
  type: 'transfer';
  requestId: string;
  /** Another lane of the same chain, or `cold`. */
  to: string;
  asset: string;
  /** At the ledger's scale. */
  amount: string;
};

/** Holds a stated amount. It runs where the key is, so that only that config can name the cold address. */
export async function transfer(lane: LeasedLane, command: TransferCommand): Promise<Answer> {
  const { context, settings, wallet, funds } = lane;
  const { database, namespace, wakeups } = context;
  const { requestId, to, actor, note } = command;
  if (await findWithdrawal(database, transferId(namespace, requestId))) return {};
  if (await isRecovering(database, settings.id)) return { failed: IN_RECOVERY };

  const asset = settings.assets.get(command.asset);
  const amount = BigInt(command.amount);
  if (!asset || !fitsDecimals(amount, asset.decimals)) return { refused: CONFIG_MISMATCH };
  const destination = await destinationOf(lane, to);
  if ('refused' in destination) return destination;

  if (!(await funds.refresh(lane))) {
    throw new BackendError('stale_balance', "The wallet's balance was out of date. Try again");
  }
  // Left to wait for funds, a mistyped amount would leave on some later day.
  const most = movable(asset, funds.spendable, funds.quotes);
  if (amount > most) {
    const message = `${lane.state.label} can send at most ${formatAmount(most)} ${asset.symbol}`;
    return { refused: { code: 'insufficient_liquidity', message } };
  }

  const kind = to === COLD ? 'skim' : 'rebalance';
  const route = { chain: wallet.chain, source: lane.state, destination, lane: to };
  const change = admitHouseTransfer(
    { kind, requestId, ...route, asset, amount },
    namespace,
    { actor, note },
    lane.now,
  );
  await lane.commit(false, async (tx) => {
    await insertWithdrawals(tx, [change], lane.now);
    return {};
  });
  wakeups.announce(TOPICS.roster);
  return {};
}

async function destinationOf(
  { context, wallet }: LeasedLane,
  to: string,
): Promise<ParsedDestination | { refused: Reason }> {
  if (to === COLD) return wallet.cold ?? { refused: NO_COLD_ADDRESS };
  const recipient = await findLaneByLabel(context.database, to);
  if (!recipient || !mayBeFunded(recipient)) return { refused: RECIPIENT_STOPPED };
  invariant(recipient.chain === wallet.chain.settings.id, 'a transfer stays on its chain');
  return wallet.chain.parseAddress(recipient.address);
}
