import { type Commitment, keyedAccounts } from '../replies.ts';
import type { Rpc } from '../rpc.ts';
import { readTokenAccount, type TokenAccount } from '../token.ts';

export interface Holding extends TokenAccount {
  account: string;
}

/** All of an owner's accounts for one token. A depositor can open others than the associated one. */
export async function holdingsOf(
  rpc: Rpc,
  owner: string,
  mint: string,
  commitment: Commitment,
): Promise<{ holdings: Holding[]; slot: number }> {
  const params = [owner, { mint }, { commitment, encoding: 'base64' }];
  const { context, value } = await rpc.call('getTokenAccountsByOwner', params, keyedAccounts);
  const holdings = value.flatMap(({ pubkey, account }) => {
    const holding = readTokenAccount(account);
    return holding?.owner === owner ? [{ account: pubkey, ...holding }] : [];
  });
  return { holdings, slot: context.slot };
}
