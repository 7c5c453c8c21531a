import { z } from 'zod';
import type { ReceiveAddress, Wallet } from '../model.ts';
import { read } from '../requests.ts';
import { type Answer, type Call, pageOf } from './route.ts';

// The same for multisig and MPC wallets.

type AddressCall = Call & { wallet: Pick<Wallet, 'id' | 'receiveAddresses'> };

const newAddress = z.strictObject({ label: z.string().max(250).optional() });

export function labelIn({ body }: Call): string | undefined {
  return read(newAddress, body ?? {}).label;
}

export function addressView({ wallet, params }: AddressCall, address: ReceiveAddress): object {
  return { ...address, coin: params.coin, wallet: wallet.id, chain: 0 };
}

export async function listAddresses(call: AddressCall): Promise<Answer> {
  const { wallet, query, params } = call;
  const wanted = (query.get('labelContains') ?? '').toLowerCase();
  const rows = wallet.receiveAddresses.filter(({ label = '' }) =>
    label.toLowerCase().includes(wanted),
  );
  if (query.get('sort') === '-1') rows.reverse();
  const rest = rows.slice(rows.findIndex(({ id }) => id === query.get('prevId')) + 1);
  const { page, ...next } = pageOf(rest, ({ id }) => id, call);
  return [
    200,
    { coin: params.coin, addresses: page.map((one) => addressView(call, one)), ...next },
  ];
}
