import {
  Address,
  beginCell,
  type Cell,
  comment,
  external,
  internal,
  type MessageRelaxed,
  storeMessage,
  storeMessageRelaxed,
  TupleReader,
  toNano,
} from '@ton/core';
import { WalletContractV4 } from '@ton/ton';
import type { LocalTon } from '../../../ton/index.ts';
import { transferBody } from '../../../ton/jetton.ts';
import type { MpcChain, Order, Signed } from '../model.ts';

const WALLET_ID = 698_983_191;
const SEND_MODE = 3;
const VALID_SECONDS = 3600;
const WALLET_FEE = toNano('0.01');
const JETTON_GAS = toNano('0.1');

/** A v4r2 wallet, whose messages never bounce, as BitGo's SDK builds them. */
export function tonChain(local: LocalTon): MpcChain {
  const { ledger } = local;
  const contractOf = (key: Uint8Array) =>
    WalletContractV4.create({ workchain: 0, publicKey: Buffer.from(key) });
  return {
    local,
    coin: 'tton',
    token: 'tton:usdt',
    curve: 'ed25519',
    concurrent: false,
    addressOf: (publicKey) => contractOf(publicKey).address.toString({ bounceable: false }),
    async build(order, publicKey) {
      const { address, init } = contractOf(publicKey);
      const { exitCode, stack } = await ledger.get(address, 'seqno');
      const seqno = exitCode === 0 ? new TupleReader(stack).readNumber() : 0;
      const request = beginCell()
        .storeUint(WALLET_ID, 32)
        .storeUint(ledger.timeAt(ledger.height) + VALID_SECONDS, 32)
        .storeUint(seqno, 32)
        .storeUint(0, 8)
        .storeUint(SEND_MODE, 8)
        .storeRef(beginCell().store(storeMessageRelaxed(await messageFor(local, order))))
        .endCell();
      const pack = (signature: Uint8Array): Cell => {
        const body = beginCell().storeBuffer(Buffer.from(signature)).storeSlice(request.asSlice());
        const to = { to: address, init: seqno === 0 ? init : null };
        return beginCell()
          .store(storeMessage(external({ ...to, body: body.endCell() })))
          .endCell();
      };
      return {
        signable: request.hash(),
        serialized: pack(new Uint8Array(64)).toBoc(),
        fee: WALLET_FEE + (order.symbol === local.coin ? 0n : JETTON_GAS),
        withSignature: async (signature) => signed(local, pack(signature)),
      };
    },
  };
}

async function messageFor(local: LocalTon, order: Order): Promise<MessageRelaxed> {
  const { units, memo } = order;
  const [from, to] = [Address.parse(order.from), Address.parse(order.to)];
  if (order.symbol === local.coin) {
    return internal({ to, bounce: false, value: units, body: memo ? comment(memo) : null });
  }
  const body = transferBody(from, to, units, memo);
  return internal({
    to: await local.jetton.walletOf(from),
    bounce: false,
    value: JETTON_GAS,
    body,
  });
}

function signed({ ledger }: LocalTon, message: Cell): Signed {
  let waiting = false;
  let height: number | null = null;
  return {
    // BitGo names a transaction by its external message, in padded URL-safe base64.
    txid: `${message.hash().toString('base64url')}=`,
    async broadcast() {
      if (waiting) return;
      const journey = await ledger.submit(message);
      if ('exitCode' in journey) throw new Error(`The wallet refused it: ${journey.exitCode}`);
      waiting = true;
      void journey.accepted.then((accepted) => {
        if (accepted) height = ledger.height;
        else waiting = false;
      });
    },
    inclusion: async () => (height === null ? null : { height, succeeded: true }),
  };
}
