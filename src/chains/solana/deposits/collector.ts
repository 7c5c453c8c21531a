import { setImmediate as nextTurn } from 'node:timers/promises';
import { base58 } from '@scure/base';
import type { Collector } from '../../../core/collector.ts';
import type { Destination } from '../../../core/payment.ts';
import type { DepositKeys } from '../../kit/deposit-keys.ts';
import { computeLimit, SIGNATURE_FEE, transactionFee } from '../fees.ts';
import type { Lane } from '../lane.ts';

/** `lane` is the collecting wallet's, and need not be able to sign. */
export function openCollector(lane: Lane, keys: DepositKeys): Collector {
  return {
    async makeAddresses(salts) {
      const made: Destination[] = [];
      for (const salt of salts) {
        made.push({ address: base58.encode(keys.signerOf(salt).publicKey), memo: null });
        // Each takes about a millisecond, so thousands at once would hold up the process.
        await nextTurn();
      }
      return made;
    },
    obstacle: async () => null,
    async quote({ contract }) {
      const limit = computeLimit({ tokenTransfers: contract ? 1 : 0, opens: false, memo: null });
      return transactionFee(limit, (await lane.fees.read('quote')).wanted) + SIGNATURE_FEE;
    },
    minimumBalance: () => lane.network.queries.rentMinimum(0),
  };
}
