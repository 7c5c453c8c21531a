import { Transaction } from '@mysten/sui/transactions';
import { type Coin, totalOf } from './coins.ts';
import type { Plan } from './slot-data.ts';

const refOf = ({ id, version, digest }: Coin) => ({ objectId: id, version, digest });

/**
 * Everything is pinned, so the SDK asks no node and chooses nothing. Left to itself it may pay gas
 * from the address balance under a random nonce, and such a transaction conflicts with no other.
 */
export function build(plan: Plan, wallet: string, label: string): Promise<Uint8Array> {
  const transaction = new Transaction();
  const sender = plan.source ?? wallet;
  transaction.setSender(sender);
  transaction.setGasOwner(wallet);
  transaction.setGasPayment(plan.gas.map(refOf));
  transaction.setGasPrice(plan.gasPrice);
  transaction.setGasBudget(plan.budget);
  transaction.setExpiration({ Epoch: plan.epoch });
  // Sui has no memo, but keeps an input that no command uses.
  transaction.pure.string(label);

  const tokens = plan.tokens.map((coin) => transaction.objectRef(refOf(coin)));
  const [source = transaction.gas, ...merged] = tokens;
  if (merged.length > 0) transaction.mergeCoins(source, merged);

  if (plan.redeem) {
    const coin = transaction.moveCall({
      target: '0x2::coin::redeem_funds',
      typeArguments: [plan.type],
      arguments: [transaction.withdrawal({ amount: plan.units, type: plan.type })],
    });
    transaction.transferObjects([coin], plan.to);
  } else if (plan.count > 0) {
    const amounts = Array.from({ length: plan.count }, () => plan.units);
    const coins = transaction.splitCoins(source, amounts);
    transaction.transferObjects(
      amounts.flatMap((_, index) => coins[index] ?? []),
      plan.to,
    );
    // An empty coin would keep its storage deposit at the deposit address for ever.
    if (plan.source && totalOf(plan.tokens) === plan.units) {
      const target = '0x2::coin::destroy_zero';
      transaction.moveCall({ target, typeArguments: [plan.type], arguments: [source] });
    }
  } else {
    // A transaction needs a command, and this one moves nothing.
    transaction.transferObjects([source], sender);
  }
  return transaction.build();
}
