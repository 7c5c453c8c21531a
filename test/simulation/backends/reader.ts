import type {
  BalanceReader,
  ChainReader,
  Receipt,
  ReceiptQuery,
  Scan,
  ScanQuery,
} from '../../../src/core/chain.ts';
import { type Arrival, COIN, type Network, TOKEN, type View } from '../world/network.ts';
import type { Link } from './link.ts';
import { contractOf } from './reading.ts';

/** What is read of a chain with no key: receipts, deposits and the balances of their addresses. */
export function readerOf(link: Link): ChainReader {
  return {
    check: async () => {},
    checkAssets: async () => new Map(),
    endpoints: () => [],
    isContract: (address) => link.call(() => address.startsWith('contract')),
    receipt: (query) => link.read((view) => receiptIn(link.network, view, query)),
    scan: (query) => scan(link, query),
    balances: balanceReaderOf(link),
  };
}

function transferOf({ from, to, asset, units }: Arrival) {
  return { from, to, contract: contractOf(asset), units, memo: null, index: 0 };
}

function receiptIn(network: Network, view: View, query: ReceiptQuery): Receipt {
  const { txHash, recipient, asset } = query;
  const stateAt = (height: number) => {
    if (height <= view.final.height) return 'final';
    return view.height - height >= network.plan.confirmations ? 'confirmed' : 'included';
  };
  const arrived = view.arrivalsAfter(0).find(({ arrival }) => arrival.hash === txHash);
  if (arrived) {
    const { arrival, height } = arrived;
    const fits = arrival.to === recipient && arrival.asset === asset.symbol;
    const transfers = fits && (query.internal || !arrival.hidden) ? [transferOf(arrival)] : [];
    const paid = { feePayer: arrival.from, networkFee: 0n, nonce: null };
    return { state: stateAt(height), height, succeeded: true, transfers, ...paid };
  }

  const landed = view.find(({ hash }) => hash === txHash);
  if (!landed) return { state: network.isPending(txHash) ? 'pending' : 'unseen' };
  const { transaction, results, height, fee } = landed;
  const transfers = transaction.legs.flatMap((leg, index) => {
    const units = results[index]?.credited ?? 0n;
    if (leg.to !== recipient || leg.asset !== asset.symbol || units === 0n) return [];
    const from = leg.source ?? transaction.from;
    return [{ from, to: leg.to, contract: contractOf(leg.asset), units, memo: null, index }];
  });
  const paid = { feePayer: transaction.from, networkFee: fee, nonce: null };
  return { state: stateAt(height), height, succeeded: true, transfers, ...paid };
}

async function scan(link: Link, { cursor, watched }: ScanQuery): Promise<Scan> {
  const view = await link.read((view) => view);
  const finalHeight = view.final.height;
  const from = (cursor as { height: number } | null)?.height ?? finalHeight;
  if (from < finalHeight - 1) link.needsOldBlocks();
  const height = Math.max(from, Math.min(finalHeight, from + link.run.plan.blocksPerScan));
  const more = height < finalHeight;
  if (height > from) link.run.checker.progress += 1;
  const place = { cursor: { height }, height, finalHeight, more };
  if (cursor === null) return { transfers: [], spends: [], ...place };

  const transfers = view
    .arrivalsAfter(from)
    .filter((one) => !one.arrival.hidden && (!more || one.height <= height))
    .map((one) => ({
      ...transferOf(one.arrival),
      txHash: one.arrival.hash,
      height: one.height,
      confirmed: view.height - one.height >= link.network.plan.confirmations,
    }));
  const spends = view.landedAfter(from).flatMap(({ transaction, results, height: at }) =>
    transaction.legs.flatMap(({ source: address, to, asset }, index) => {
      const units = results[index]?.taken ?? 0n;
      if (!address || units === 0n || at > height) return [];
      return {
        address,
        txHash: transaction.hash,
        height: at,
        contract: contractOf(asset),
        units,
        to,
      };
    }),
  );
  const ours =
    transfers.length > 0 ? await watched.among(transfers.map(({ to }) => to)) : new Set();
  return { transfers: transfers.filter(({ to }) => ours.has(to)), spends, ...place };
}

function balanceReaderOf(link: Link): BalanceReader {
  return {
    read: (addresses, minHeight, contract) =>
      link.read((view) => {
        const asset = contract ? TOKEN : COIN;
        const at = view.height < minHeight ? link.network.tip : view;
        const units = new Map(addresses.map((address) => [address, at.balance(address, asset)]));
        return { block: { height: at.height, hash: at.hashAt(at.height) }, units };
      }),
    standing: ({ height, hash }) =>
      link.read((view) => {
        if (height > view.final.height) return 'pending';
        return view.hashAt(height) === hash ? 'final' : 'orphaned';
      }),
    findTransactions: (address, after, through) =>
      link.read((view) =>
        view
          .arrivalsAfter(after)
          .filter(({ arrival, height }) => arrival.to === address && height <= through)
          .flatMap(({ arrival }) => (arrival.hidden === 'traced' ? arrival.hash : [])),
      ),
    hasCode: async () => false,
  };
}
