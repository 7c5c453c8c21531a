import type { ProviderClient } from '../../client.ts';
import { hasCode, NOT_FOUND, UNRECOGNISED } from '../errors.ts';
import type { WalletReader } from '../wallet-reader.ts';
import type { MpcClient } from './client.ts';

type WalletClient = Omit<ProviderClient, 'account' | 'throttle'>;

/** Only BitGo knows whether a wallet is multisig or MPC, so the first call that is made asks. */
export function detectingClient(
  reader: WalletReader,
  multisig: Required<Omit<ProviderClient, 'assetFaults'>>,
  openMpc: (hot: boolean) => MpcClient,
): Required<Omit<ProviderClient, 'assetFaults'>> {
  let known: WalletClient | undefined;
  const client = async (): Promise<WalletClient> => {
    if (known) return known;
    const { multisigType, type } = await reader.wallet();
    known ??= multisigType === 'tss' ? openMpc(type === 'hot') : multisig;
    return known;
  };
  // Either client's check explains a wallet that BitGo does not have.
  const unlessMissing = (error: unknown): WalletClient => {
    if (hasCode(error, NOT_FOUND, UNRECOGNISED)) return multisig;
    throw error;
  };
  return {
    account: multisig.account,
    throttle: multisig.throttle,
    // These two are the same for either kind.
    setupFaults: () => multisig.setupFaults(),
    sweepFees: () => multisig.sweepFees(),
    capabilities: () => (known ?? multisig).capabilities(),
    check: async () => (await client().catch(unlessMissing)).check(),
    balances: async (view) => (await client()).balances(view),
    quote: async (asset) => (await client()).quote(asset),
    form: async (order) => (await client()).form(order),
    submit: async (request, payment) => (await client()).submit(request, payment),
    find: async (ids) => (await client()).find(ids),
    list: async (since, page) => (await client()).list(since, page),
    unlisted: async () => (await (await client()).unlisted?.()) ?? [],
  };
}
