import type { Collector } from '../../core/collector.ts';
import { BackendError, type Reason } from '../../core/errors.ts';
import type { ProviderWallet } from '../../core/provider.ts';
import { cannotCollect, providerCollector } from '../collection.ts';
import { checkWallet } from './check.ts';
import type { FeeEstimate } from './fee-estimate.ts';
import * as replies from './replies.ts';
import type { WalletReader } from './wallet-reader.ts';

/** The one version of an EVM wallet whose receive addresses are plain accounts. */
const WITHOUT_FORWARDERS = 3;

const FORWARDERS = cannotCollect(
  "This BitGo wallet's addresses are forwarders, which pass money on before it is screened",
);
const NOT_CHECKED = cannotCollect(
  'A consolidation takes whatever is at the address, so it needs a hot MPC wallet, where Sluice checks it before signing',
);

export function openCollector(
  reader: WalletReader,
  wallet: ProviderWallet,
  estimate: FeeEstimate,
): Collector {
  return providerCollector(reader.coins.chain, {
    addressNamed: (label) => addressLabelled(reader, label),
    obstacle: async () => obstacleTo(reader, await checkWallet(reader, wallet)),
    fee: () => estimate.read(),
  });
}

function obstacleTo({ coins }: WalletReader, wallet: replies.WalletReply): Reason | null {
  const { type, multisigType, coinSpecific } = wallet;
  if (coins.chain.spendsFromAnyAddress) return null;
  if (coins.contractWallets && coinSpecific?.walletVersion !== WITHOUT_FORWARDERS)
    return FORWARDERS;
  return type === 'hot' && multisigType === 'tss' ? null : NOT_CHECKED;
}

/**
 * BitGo takes no idempotency key, so a lost reply or a race can make two with one label. Only what
 * the listing shows as the oldest is ever given out.
 */
async function addressLabelled(reader: WalletReader, label: string): Promise<string> {
  const { api, coins } = reader;
  const oldest = async () => {
    const path = reader.path(coins.native, 'addresses');
    const { addresses } = await api.get(path, replies.addressPage, {
      labelContains: label,
      sort: '1',
    });
    return addresses.find((one) => one.label === label);
  };
  let found = await oldest();
  if (!found) {
    await api.post(reader.path(coins.native, 'address'), replies.anything, { label });
    found = await oldest();
  }
  if (found?.address) return coins.read(found.address).address;
  throw new BackendError('provider_error', 'BitGo does not show the new address yet');
}
