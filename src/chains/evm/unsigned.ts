import { parseTransaction, serializeTransaction, toHex } from 'viem';
import { demand, type UnsignedVerifier } from '../../core/unsigned.ts';
import { addressOf, sameAddress } from './address.ts';
import { intentOf, paymentCall } from './calls.ts';

/** No field names the sender, so the source is whichever key signs: see `addressOf`. */
export function unsignedVerifier(chainId: number): UnsignedVerifier {
  return {
    curve: 'secp256k1',
    addressOf,
    async verify({ signable }, _source, payment) {
      const transaction = parseTransaction(toHex(signable));
      // The other types can delegate the account or buy blobs.
      demand(transaction.type === 'eip1559' || transaction.type === 'legacy', 'instructions');
      demand(transaction.chainId === chainId, 'network');
      demand(serializeTransaction(transaction) === toHex(signable), 'encoding');

      const { to, value = 0n, data = '0x', gas = 0n, nonce = 0 } = transaction;
      const paid = to ? intentOf({ to, value, data }) : undefined;
      demand(paid, 'instructions');
      const { contract } = payment.asset;
      demand(paid.contract === contract || sameAddress(paid.contract, contract), 'asset');
      demand(sameAddress(paid.to, payment.destination.address), 'recipient');
      demand(paid.units === payment.units, 'amount');
      demand(data === paymentCall(payment).data, 'instructions');
      return { maxFee: gas * (transaction.maxFeePerGas ?? transaction.gasPrice ?? 0n), nonce };
    },
  };
}
