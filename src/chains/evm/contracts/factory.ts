import {
  decodeFunctionData,
  encodeDeployData,
  encodeFunctionData,
  type Hex,
  prepareEncodeFunctionData,
  toEventSelector,
} from 'viem';
import { invariant } from '../../../core/errors.ts';
import { addressIn, checksummed } from '../address.ts';
import type { Intent } from '../calls.ts';
import type { WireLog } from '../replies.ts';
import type { Call } from '../transaction.ts';
import { create2Address, hashOfCode, ownContract } from './deployer.ts';
import { DepositAddress, DepositFactory } from './deposit-factory.generated.ts';
import { type BatchContract, contractIn, tokenOf } from './items.ts';

export const COIN_COLLECTED_TOPIC = toEventSelector('CoinCollected(bytes32,address,uint256)');

const { abi } = DepositFactory;
const collect = prepareEncodeFunctionData({ abi, functionName: 'collect' });
const ADDRESS_CODE_HASH = hashOfCode(DepositAddress.initCode);

/**
 * Its address follows from both accounts. Were the first collector left out, whoever deployed it
 * could name themselves.
 */
export function factoryOf(guardian: string, firstCollector: string): BatchContract {
  const args = [guardian as Hex, firstCollector as Hex] as const;
  const initCode = encodeDeployData({ abi, bytecode: DepositFactory.initCode, args });
  const contract = ownContract(DepositFactory.code, initCode);
  return {
    ...contract,
    callFor(items) {
      const encoded = items.map(({ payment, gas }) => {
        invariant(payment.source, 'the factory is given only collections');
        const salt = `0x${payment.source.salt}` as const;
        return { token: tokenOf(payment), salt, units: payment.units, gas };
      });
      const data = encodeFunctionData({ ...collect, args: [encoded] });
      return { to: contract.address, value: 0n, data };
    },
  };
}

/** `salt` is 64 hex digits. */
export function depositAddress(factory: string, salt: string): string {
  return create2Address(factory, salt, ADDRESS_CODE_HASH);
}

export function collectorCall(factory: string): Pick<Call, 'to' | 'data'> {
  return { to: factory, data: encodeFunctionData({ abi, functionName: 'collector' }) };
}

/** Undefined if the call is not a batch of collections. Throws if it is a malformed one. */
export function collectionsIn({ to, data }: Call, collector: string): Intent[] | undefined {
  if (!data.startsWith(collect.functionName)) return undefined;
  const [items] = decodeFunctionData({ abi: collect.abi, data: data as Hex }).args;
  return items.map(({ token, salt, units }) => ({
    source: depositAddress(to, salt.slice(2)),
    to: collector,
    contract: contractIn(token),
    units,
  }));
}

/**
 * Anyone can make such a log, with any `to`. But `from` follows from who made it, so where that is a
 * known deposit address, the log is its factory's.
 */
export function coinCollectedBy({
  address,
  topics: [topic, salt],
  data,
}: WireLog): { from: string; to: string; units: bigint } | undefined {
  const [to, units] = data.slice(2).match(/.{64}/g) ?? [];
  if (topic !== COIN_COLLECTED_TOPIC || !salt || !to || !units) return undefined;
  const from = depositAddress(address, salt.slice(2));
  return { from, to: checksummed(addressIn(to)), units: BigInt(`0x${units}`) };
}
