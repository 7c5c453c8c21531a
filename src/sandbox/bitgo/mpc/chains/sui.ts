import { messageWithIntent } from '@mysten/sui/cryptography';
import { Ed25519PublicKey } from '@mysten/sui/keypairs/ed25519';
import { Transaction } from '@mysten/sui/transactions';
import { blake2b } from '@noble/hashes/blake2.js';
import type { LocalSui } from '../../../sui/index.ts';
import { checkSignatures, parseSubmission } from '../../../sui/submission.ts';
import type { MpcChain } from '../model.ts';

const BUDGET_GAS_UNITS = 10_000n;
const ED25519_FLAG = 0;

/** As BitGo's SDK builds it: every coin is merged, and the amount is split off. */
export function suiChain(local: LocalSui): MpcChain {
  const { ledger } = local;
  return {
    local,
    coin: 'tsui',
    token: 'tsui:usdc',
    curve: 'ed25519',
    concurrent: false,
    addressOf: (publicKey) => new Ed25519PublicKey(publicKey).toSuiAddress(),
    async build({ from, to, symbol, units }, publicKey) {
      const refsOf = (of: string) =>
        ledger.state.coins(from, local.typeOf(of)).map(({ id, version, digest }) => {
          return { objectId: id, version: `${version}`, digest };
        });
      const price = ledger.gasPriceIn(ledger.epoch);
      const fee = BUDGET_GAS_UNITS * price;
      const transaction = new Transaction();
      transaction.setSender(from);
      transaction.setGasPrice(price);
      transaction.setGasBudget(fee);
      transaction.setGasPayment(refsOf(local.coin));
      const tokens = symbol === local.coin ? [] : refsOf(symbol);
      const [source = transaction.gas, ...rest] = tokens.map((ref) => transaction.objectRef(ref));
      if (rest.length > 0) transaction.mergeCoins(source, rest);
      transaction.transferObjects([transaction.splitCoins(source, [units])], to);

      const serialized = await transaction.build();
      const submission = parseSubmission(serialized);
      return {
        signable: blake2b(messageWithIntent('TransactionData', serialized), { dkLen: 32 }),
        serialized,
        fee,
        withSignature: async (signature) => ({
          txid: submission.digest,
          async broadcast() {
            checkSignatures(submission, [Uint8Array.of(ED25519_FLAG, ...signature, ...publicKey)]);
            ledger.submit(submission);
          },
          async inclusion() {
            const executed = ledger.transaction(submission.digest);
            return executed ? { height: executed.checkpoint, succeeded: !executed.abort } : null;
          },
        }),
      };
    },
  };
}
