import {
  getAddress,
  type Hex,
  keccak256,
  type RpcTransactionReceipt,
  recoverAddress,
  serializeTransaction,
  toBytes,
  toHex,
} from 'viem';
import { publicKeyToAddress } from 'viem/accounts';
import { CHAIN_ID, type LocalEvm } from '../../../evm/index.ts';
import type { MpcChain, Signed } from '../model.ts';

/** An MPC wallet is an ordinary account, which pays its own gas. */
export function evmChain(local: LocalEvm): MpcChain {
  return {
    local,
    coin: 'hteth',
    token: 'hteth:usdc',
    curve: 'secp256k1',
    concurrent: true,
    addressOf: (publicKey) => publicKeyToAddress(toHex(publicKey)).toLowerCase(),
    async build(order, _publicKey, reserved) {
      let nonce = order.nonce ?? (await local.nonceOf(order.from));
      while (order.nonce === undefined && reserved.has(nonce)) nonce += 1;
      const { to, value, data } = local.callFor(order);
      const { baseFee, tip } = local.node.fees;
      const { gasLimit: gas, ...prices } = order.fees ?? {
        gasLimit: data ? 100_000n : 21_000n,
        maxFeePerGas: 2n * baseFee + tip,
        maxPriorityFeePerGas: tip,
      };
      const call = { to: getAddress(to), value, data };
      const transaction = { chainId: CHAIN_ID, nonce, gas, ...prices, ...call };
      const signable = toBytes(serializeTransaction(transaction));
      return {
        signable,
        serialized: signable,
        fee: gas * prices.maxFeePerGas,
        nonce,
        async withSignature(bytes) {
          const parts = { r: toHex(bytes.subarray(0, 32)), s: toHex(bytes.subarray(32, 64)) };
          const even = { ...parts, yParity: 0 };
          const signer = await recoverAddress({ hash: keccak256(signable), signature: even });
          const yParity = signer === getAddress(order.from) ? 0 : 1;
          return signed(local, serializeTransaction(transaction, { ...parts, yParity }));
        },
      };
    },
  };
}

function signed(local: LocalEvm, raw: Hex): Signed {
  const { node } = local;
  const txid = keccak256(raw);
  const isPooled = (): boolean => node.pool.all.some(({ hash }) => hash === txid);
  return {
    txid,
    async broadcast() {
      if (!isPooled()) await node.alone(() => node.accept(raw));
    },
    async inclusion() {
      if (isPooled()) return null;
      type Receipt = RpcTransactionReceipt | null;
      const receipt = await local.call<Receipt>('eth_getTransactionReceipt', txid);
      return (
        receipt && { height: Number(receipt.blockNumber), succeeded: receipt.status === '0x1' }
      );
    },
  };
}
