import { base58 } from '@scure/base';
import { ACCOUNT_SIZE } from '@solana/spl-token';
import {
  ComputeBudgetProgram,
  PublicKey,
  TransactionMessage,
  VersionedTransaction,
} from '@solana/web3.js';
import type { LocalSolana } from '../../../solana/index.ts';
import type { MpcChain } from '../model.ts';

const SIGNATURE_FEE = 5000n;

/** BitGo builds on durable nonces. The local chain has none, so these just never expire. */
export function solanaChain(local: LocalSolana): MpcChain {
  const { ledger, faucet } = local;
  let builds = 0;
  return {
    local,
    coin: 'tsol',
    // BitGo's own tsol:usdc has nine decimals.
    token: 'tsol:local-usdc',
    curve: 'ed25519',
    concurrent: true,
    reserve: ledger.vm.rentMinimum(0),
    addressOf: (publicKey) => base58.encode(publicKey),
    async build(order) {
      const payerKey = new PublicKey(order.from);
      // Equal payments would differ by their nonces, and here each asks for its own limit.
      const units = 400_000 + (builds++ % 1_000_000);
      const message = new TransactionMessage({
        payerKey,
        recentBlockhash: ledger.blockhash(ledger.height),
        instructions: [
          ComputeBudgetProgram.setComputeUnitLimit({ units }),
          ...faucet.payment(payerKey, order),
        ],
      }).compileToLegacyMessage();
      const rent = order.symbol === local.coin ? 0n : ledger.vm.rentMinimum(ACCOUNT_SIZE);
      return {
        signable: message.serialize(),
        serialized: new VersionedTransaction(message).serialize(),
        fee: SIGNATURE_FEE + rent,
        async withSignature(signature) {
          const transaction = new VersionedTransaction(message, [signature]);
          const txid = base58.encode(signature);
          return {
            txid,
            async broadcast() {
              if (ledger.isWaiting(txid)) return;
              const failure = ledger.vm.simulate(transaction);
              if (failure) throw new Error(`Solana refused it: ${JSON.stringify(failure.err)}`);
              ledger.submit(transaction, false);
            },
            async inclusion() {
              const landed = ledger.landed(txid);
              return landed ? { height: landed.height, succeeded: landed.err === null } : null;
            },
          };
        },
      };
    },
  };
}
