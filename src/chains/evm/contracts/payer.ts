import {
  decodeAbiParameters,
  encodeFunctionData,
  type Hex,
  prepareEncodeFunctionData,
  toHex,
} from 'viem';
import { sum } from '../../../core/amount.ts';
import { sameAddress } from '../address.ts';
import type { Intent } from '../calls.ts';
import type { Call } from '../transaction.ts';
import { BatchPayer } from './batch-payer.generated.ts';
import { ownContract } from './deployer.ts';
import { type BatchContract, contractIn, tokenOf } from './items.ts';

const pay = prepareEncodeFunctionData({ abi: BatchPayer.abi, functionName: 'pay' });

/** Read as addresses, each would be given a checksum, which costs more than all the rest. */
const ITEMS_AS_WORDS = [{ type: 'uint256[4][]' }] as const;

/** The same contract, at the same address, for every wallet on every chain. */
export const PAYER: BatchContract = {
  ...ownContract(BatchPayer.code, BatchPayer.initCode),
  callFor(items) {
    const encoded = items.map(({ payment, gas }) => ({
      token: tokenOf(payment),
      to: payment.destination.address.toLowerCase() as Hex,
      units: payment.units,
      gas,
    }));
    const coin = items.filter(({ payment }) => payment.asset.contract === null);
    const value = sum(coin.map(({ payment }) => payment.units));
    return { to: PAYER.address, value, data: encodeFunctionData({ ...pay, args: [encoded] }) };
  },
};

/** Undefined if the call is not a batch of payments. Throws if it is a malformed one. */
export function paymentsIn({ to, data }: Call): Intent[] | undefined {
  if (!sameAddress(to, PAYER.address) || !data.startsWith(pay.functionName)) return undefined;
  const [items] = decodeAbiParameters(ITEMS_AS_WORDS, `0x${data.slice(pay.functionName.length)}`);
  return items.map(([token, to, units]) => ({
    to: toHex(to, { size: 20 }),
    contract: contractIn(toHex(token, { size: 20 })),
    units,
  }));
}
