import type { Chain } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { Context } from '../../db/context.ts';
import type { PolicyContext } from '../../policy/context.ts';
import { findCompared, markUrgent } from '../queries/balances.ts';
import { coverageOf } from '../rules/balance.ts';
import type { Deposit } from '../rules/deposit.ts';
import { HOUSE_GAS } from '../rules/gas.ts';
import { type Report, readReport } from '../rules/report.ts';
import {
  checkReport,
  type Reporter,
  type Sighting,
  TRANSACTION_NOT_FOUND,
  TRANSFER_NOT_FOUND,
} from '../rules/sighting.ts';
import { type Recorded, recordRepeat, recordSighting } from './record.ts';
import { type ActionResult, conflict } from './result.ts';

const HOUSE_TRANSFER: Reason = {
  code: 'house_transfer',
  message: "It is between Sluice's own addresses, and no deposit",
};

/** Takes an indexer's report of a transfer, which is checked on chain where that can be done. */
export async function reportDeposit(
  context: PolicyContext,
  report: Report,
  actor: string,
): Promise<ActionResult<Deposit>> {
  const read = readReport(report, context.chains.get(report.chain));
  if ('refused' in read) return { result: 'malformed', reason: read.refused };
  const { chain, asset, claim } = read;
  const signoff = { actor, note: null };
  const thresholds = context.policy?.movements ?? undefined;
  const reporter = { name: 'api', chain, asset, userId: report.userId, signoff, thresholds };
  const query = { txHash: claim.txHash, recipient: claim.to, asset, internal: true };
  const receipt = await chain.reader?.receipt(query);
  const checked = receipt
    ? checkReport(claim, receipt)
    : { sightings: [{ ...claim, confirmed: true }] };
  if ('unseen' in checked) return { result: 'conflict', reason: checked.unseen };
  if ('refuted' in checked) return { result: 'refuted', reason: checked.refuted };
  if ('unverified' in checked) return reportUnverified(context, reporter, checked.unverified);

  const all: Recorded[] = [];
  for (const sighting of checked.sightings) {
    all.push(await recordSighting(context, reporter, sighting));
  }
  return resultOf(
    (all.find(({ deposit }) => deposit?.index === claim.index) ?? all[0]) as Recorded,
  );
}

/**
 * Coin that a contract may have sent, where no trace can say. The address's balance decides if it
 * can, and an approver otherwise.
 */
async function reportUnverified(
  context: Context,
  reporter: Reporter,
  sighting: Sighting & { height: number },
): Promise<ActionResult<Deposit>> {
  const { chain } = reporter;
  // Read first: a comparison commits together with the deposit that it finds.
  const compared = await findCompared(context.database, chain.network, sighting.to);
  const repeat = await recordRepeat(context, reporter, sighting);
  if (repeat) return resultOf(repeat);

  const coverage = coverageOf(compared, sighting.height);
  if (coverage === 'to_come') {
    await markUrgent(context.database, chain.network, sighting.to);
    return { result: 'conflict', reason: TRANSACTION_NOT_FOUND };
  }
  if (coverage === 'covered' && !(await canHideCoin(chain, sighting.to))) {
    return { result: 'refuted', reason: TRANSFER_NOT_FOUND };
  }
  return resultOf(await recordSighting(context, reporter, sighting));
}

/** An account with code can pass coin on at once, and its balance then shows nothing. */
async function canHideCoin({ reader }: Chain, address: string): Promise<boolean> {
  return (await reader?.balances?.hasCode(address)) ?? true;
}

function resultOf(recorded: Recorded): ActionResult<Deposit> {
  const id = recorded.deposit?.id;
  switch (recorded.result) {
    case 'other_user':
      return conflict('user_conflict', 'The deposit or its address belongs to another user', id);
    case 'gas':
      return { result: 'refuted', reason: HOUSE_GAS };
    case 'house_transfer':
      return { result: 'refuted', reason: HOUSE_TRANSFER };
    case 'other_amount':
      return conflict('amount_conflict', 'That transfer was seen before, with less in it', id);
    case 'possible_duplicate':
      return conflict(
        'possible_duplicate',
        'It may be a transfer that was seen before, with another index or memo',
        id,
      );
    default:
      return { result: recorded.result, record: recorded.deposit };
  }
}
