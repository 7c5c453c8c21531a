import { PublicKey } from '@solana/web3.js';
import type { ChainReader, Receipt, ReceiptQuery } from '../../core/chain.ts';
import { decodeBase58 } from './address.ts';
import type { Cluster } from './cluster.ts';
import { rentPaid, signersOf, transfersIn } from './effects.ts';
import type { Mints } from './mints.ts';
import { statuses } from './replies.ts';
import { kindOf } from './vet.ts';

export function openReader(cluster: Cluster, mints: Mints): ChainReader {
  const checkAssets = async (): Promise<void> => {
    await Promise.all([...cluster.settings.assets.values()].map((asset) => mints.of(asset)));
  };
  return {
    check: () => cluster.endpoints.check().then(checkAssets),
    checkAssets,
    endpoints: () => cluster.endpoints.health(),
    receipt: (query) => receipt(cluster, query),
    async isContract(address) {
      if (!PublicKey.isOnCurve(address)) return true;
      const { accounts } = await cluster.accounts([address], 'confirmed');
      return kindOf(address, accounts.get(address)) !== undefined;
    },
  };
}

async function receipt(cluster: Cluster, query: ReceiptQuery): Promise<Receipt> {
  const { txHash, recipient, asset, source } = query;
  // A node answers a malformed signature with an error, which would count against it.
  if (!decodeBase58(txHash, 64)) return { state: 'unseen' };
  const params = [[txHash], { searchTransactionHistory: true }];
  const status = await cluster.first(async (rpc) => {
    return (await rpc.call('getSignatureStatuses', params, statuses(1))).value[0] ?? undefined;
  });
  if (!status) return { state: 'unseen' };
  if (status.confirmationStatus === 'processed') return { state: 'pending' };

  const isFinal = status.confirmationStatus === 'finalized';
  const landed = await cluster.transaction(txHash, isFinal ? 'finalized' : 'confirmed');
  if (!landed) return { state: 'pending' };
  const unfinished = cluster.isSettled(status) ? 'confirmed' : 'included';
  return {
    state: isFinal ? 'final' : unfinished,
    height: landed.slot,
    succeeded: landed.meta.err === null,
    feePayer: signersOf(landed)[0] ?? '',
    networkFee: landed.meta.fee + rentPaid(landed),
    nonce: null,
    transfers: transfersIn(landed, source).filter(
      ({ to, contract }) => to === recipient && contract === asset.contract,
    ),
  };
}
