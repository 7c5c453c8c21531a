import { fitsDecimals, toUnits } from '../../core/amount.ts';
import type { Chain, ParsedDestination } from '../../core/chain.ts';
import type { Reason } from '../../core/errors.ts';
import type { Asset } from '../../core/payment.ts';
import { readAmount } from '../../withdrawals/rules/request.ts';
import type { ReportedTransfer } from './sighting.ts';

/** What an indexer says, still as it wrote it. */
export interface Report {
  chain: string;
  txHash: string;
  index?: number;
  asset: string;
  amount: string;
  from?: string;
  to: string;
  memo?: string | null;
  userId?: string;
}

export const UNKNOWN_CHAIN: Reason = {
  code: 'unknown_chain',
  message: 'No chain of that name is configured',
};

/**
 * An account that receives or sends deposits. Unlike a withdrawal's destination it may lack a memo
 * on a chain that requires one, since a deposit without its memo has arrived all the same.
 */
export function readAccount(
  chain: Chain,
  address: string,
  memo: string | null = null,
): ParsedDestination | { refused: Reason } {
  return memo === null ? chain.parseAddress(address) : chain.parseDestination(address, memo);
}

export function readReport(
  report: Report,
  chain: Chain | undefined,
): { chain: Chain; asset: Asset; claim: ReportedTransfer } | { refused: Reason } {
  if (!chain) return { refused: UNKNOWN_CHAIN };
  const { id, assets } = chain.settings;
  const settings = assets.get(report.asset);
  if (!settings) {
    const message = `${id} has only ${[...assets.keys()].join(', ')}`;
    return { refused: { code: 'unknown_asset', message } };
  }
  const { symbol, decimals, contract } = settings;
  const amount = readAmount(report.amount);
  if (typeof amount !== 'bigint') return { refused: amount };
  if (!fitsDecimals(amount, decimals)) {
    const message = `${symbol} has ${decimals} decimals on ${id}, and amounts are never rounded`;
    return { refused: { code: 'invalid_amount', message } };
  }
  const to = readAccount(chain, report.to, report.memo);
  if ('refused' in to) return to;
  const from = report.from === undefined ? null : readAccount(chain, report.from);
  if (from && 'refused' in from) return from;

  const claim = {
    txHash: report.txHash,
    index: report.index ?? null,
    from: from?.canonical ?? null,
    to: to.canonical,
    memo: to.memo,
    contract,
    units: toUnits(amount, decimals),
  };
  return { chain, asset: { symbol, decimals, contract }, claim };
}
