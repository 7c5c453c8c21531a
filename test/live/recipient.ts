import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { Schemas } from '../../src/client/index.ts';
import type { AssetSettings, Chain } from '../../src/core/chain.ts';
import type { FamilyPlugin } from '../../src/core/plugin.ts';
import { localSigner } from '../../src/signers/local.ts';
import type { LiveOptions } from './config.ts';

export interface Recipient {
  address: string;
  memo?: string;
  /** What the chain says that it got, apart from the gateway. Null where the chain cannot be read. */
  received(withdrawal: Schemas['Withdrawal'], asset: AssetSettings): Promise<bigint | null>;
}

/** A new account whose key is thrown away, unless the options name one. */
export function recipientOn(
  chain: Chain,
  family: FamilyPlugin,
  { to, memo }: LiveOptions,
): Recipient {
  const { reader, selfManaged, settings } = chain;
  if (to !== undefined) {
    const received = (withdrawal, asset) =>
      reader ? sumOfReceipts(chain, withdrawal, asset) : null;
    return { address: to, memo, received };
  }
  if (!selfManaged || !reader) throw new Error(`Give live.${settings.id}.to, an address to pay`);
  const signer = localSigner(selfManaged.curve, randomBytes(32));
  const account = selfManaged.openSender(signer, z.object(family.walletKeys ?? {}).parse({}));
  return {
    address: account.address,
    memo,
    received: async (_, { symbol }) => (await account.balances('final')).units.get(symbol) ?? 0n,
  };
}

/** Others may pay that account too, so its balance says nothing. */
async function sumOfReceipts(
  chain: Chain,
  withdrawal: Schemas['Withdrawal'],
  asset: AssetSettings,
) {
  const { address, memo } = withdrawal.destination;
  const { canonical: recipient } = chain.parseDestination(address, memo);
  const hashes = [withdrawal, ...withdrawal.attempts].flatMap(({ txHash }) => txHash ?? []);
  let units = 0n;
  for (const txHash of new Set(hashes)) {
    const receipt = await chain.reader.receipt({ txHash, recipient, asset, internal: true });
    for (const transfer of receipt.transfers ?? []) units += transfer.units;
  }
  return units;
}
