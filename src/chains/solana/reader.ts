import { PublicKey } from '@solana/web3.js';
import type { ChainReader, Receipt, ReceiptQuery } from '../../core/chain.ts';
import { decodeBase58 } from './address.ts';
import { addressBalances } from './deposits/address-balances.ts';
import { Scanner } from './deposits/scanner.ts';
import type { Network } from './network.ts';
import { probe } from './probe.ts';
import { nonWalletKind } from './refusals.ts';
import { statuses } from './replies.ts';
import { rentPaid, signersOf, transfersIn } from './transfers.ts';
import { meetsFinality } from './verdict.ts';

export function openReader(network: Network): ChainReader {
  const { nodes, queries, tokens } = network;
  const scanner = new Scanner(network);
  return {
    check: () => nodes.endpoints.check().then(() => tokens.requireAll()),
    checkAssets: () => tokens.faults(),
    minimumBalance: () => queries.rentMinimum(0),
    endpoints: () => nodes.endpoints.health(),
    probe: () => probe(network),
    receipt: (query) => receipt(network, query),
    scan: (query) => scanner.scan(query),
    balances: addressBalances(network),
    async isContract(address) {
      if (!PublicKey.isOnCurve(address)) return true;
      const { accounts } = await queries.accounts([address], 'confirmed');
      return nonWalletKind(address, accounts.get(address)) !== undefined;
    },
  };
}

async function receipt(
  { settings, nodes, queries }: Network,
  query: ReceiptQuery,
): Promise<Receipt> {
  const { txHash, recipient, asset, source } = query;
  // A node answers a malformed signature with an error, which would count against it.
  if (!decodeBase58(txHash, 64)) return { state: 'unseen' };
  const params = [[txHash], { searchTransactionHistory: true }];
  const status = await nodes.first(async (rpc) => {
    return (await rpc.call('getSignatureStatuses', params, statuses(1))).value[0] ?? undefined;
  });
  if (!status) return { state: 'unseen' };
  if (status.confirmationStatus === 'processed') return { state: 'pending' };

  const isFinal = status.confirmationStatus === 'finalized';
  const landed = await queries.transaction(txHash, isFinal ? 'finalized' : 'confirmed');
  if (!landed) return { state: 'pending' };
  const unfinished = meetsFinality(status, settings) ? 'confirmed' : 'included';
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
