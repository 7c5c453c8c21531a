import { type Address, Cell, loadMessage, type MessageRelaxed, type Slice } from '@ton/core';
import { sum } from '../../core/amount.ts';
import type { Payment } from '../../core/payment.ts';
import { demand, type UnsignedVerifier } from '../../core/unsigned.ts';
import { account, canonical } from './address.ts';
import { readComment, readJettonTransfer } from './bodies.ts';
import { gasFee, type PriceList, type Prices, sizeFee, sizeOf, tariffFor } from './fees.ts';
import type { Jettons } from './jettons.ts';
import { openWallet, SEND_MODE, type Wallet } from './wallet.ts';

const SIGNATURE_BITS = 512;
/** About three times what a v4r2 wallet burns to send one message. */
const WALLET_GAS = 10_000n;

/**
 * For v4r2 wallets, whose key signs the hash of a request. A request names no network: the same
 * one is good on any where this wallet is at this seqno.
 */
export function unsignedVerifier(
  jettons: Jettons,
  prices: PriceList,
  globalId: number,
): UnsignedVerifier {
  const walletOf = (key: Uint8Array): Wallet => openWallet(key, { version: 'v4r2' }, globalId);
  // The id and the form of a request are the same for every key.
  const { walletId, decode } = walletOf(new Uint8Array(32));
  return {
    curve: 'ed25519',
    addressOf: (publicKey) => canonical(walletOf(publicKey).address),
    async verify({ signable, serialized }, source, payment) {
      const [root] = Cell.fromBoc(Buffer.from(serialized));
      demand(root, 'encoding');
      const { info, body } = loadMessage(root.beginParse());
      demand(body.beginParse().skip(SIGNATURE_BITS).asCell().hash().equals(signable), 'encoding');
      const wallet = account(source);
      const request = decode(body);
      demand(info.type === 'external-in' && info.dest.equals(wallet), 'source');
      demand(request?.walletId === walletId, 'source');

      const [message, ...others] = request.messages;
      demand(message && others.length === 0 && request.modes[0] === SEND_MODE, 'instructions');
      const { contract } = payment.asset;
      const { to, coins } = headerOf(message);
      if (contract === null) {
        demand(to.equals(account(payment.destination.address)), 'recipient');
        demand(coins === payment.units, 'amount');
        demand(isMemo(message.body.beginParse(), payment), 'memo');
      } else {
        demand(to.equals(await jettons.walletOf(contract, wallet)), 'asset');
        verifyJettonTransfer(message.body, wallet, payment);
      }
      // The coin that goes with a jetton transfer pays for its hops, and none need come back.
      const attached = contract === null ? 0n : coins;
      return { maxFee: feeOf(await prices.current(), root, to) + attached, nonce: request.seqno };
    },
  };
}

function headerOf({ info, init }: MessageRelaxed): { to: Address; coins: bigint } {
  demand(info.type === 'internal' && !init && !info.value.other?.size, 'instructions');
  return { to: info.dest, coins: info.value.coins };
}

function verifyJettonTransfer(body: Cell, wallet: Address, payment: Payment): void {
  const transfer = readJettonTransfer(body);
  demand(transfer, 'instructions');
  demand(transfer.to.equals(account(payment.destination.address)), 'recipient');
  demand(transfer.units === payment.units, 'amount');
  demand(transfer.excessTo?.equals(wallet), 'instructions');
  // With no coin to forward there is no notification, which is where a recipient reads the memo.
  demand(payment.destination.memo === null || transfer.forwardCoins > 0n, 'memo');

  // Either payload could hold orders for the jetton or the recipient, so each is read whole.
  const rest = body.beginParse().skip(32 + 64);
  rest.loadCoins();
  rest.loadAddress();
  rest.loadAddress();
  demand(rest.loadMaybeRef() === null, 'instructions');
  rest.loadCoins();
  demand(isMemo(rest.loadBit() ? rest.loadRef().beginParse() : rest, payment), 'memo');
}

/** A long comment may be split over cells in more than one way, so it is compared as text. */
function isMemo(payload: Slice, { destination: { memo } }: Payment): boolean {
  const cell = payload.asCell();
  return memo === null ? cell.equals(Cell.EMPTY) : readComment(cell) === memo;
}

/** Bringing the request in, running it, forwarding its message, and the rent that is then due. */
function feeOf(prices: Prices, request: Cell, to: Address): bigint {
  const { basechain, yearlyRent } = prices;
  const size = sizeOf(request);
  const carrying = [basechain, tariffFor(prices, to)].map((one) => one.lump + sizeFee(one, size));
  return sum(carrying) + gasFee(basechain, WALLET_GAS) + yearlyRent;
}
