import {
  type Address,
  beginCell,
  Cell,
  external,
  loadMessage,
  loadMessageRelaxed,
  loadOutList,
  type MessageRelaxed,
  SendMode,
  type Slice,
  type StateInit,
  storeMessage,
} from '@ton/core';
import { WalletContractV4, WalletContractV5R1 } from '@ton/ton';
import { invariant } from '../../core/errors.ts';
import type { WalletOptions } from './config.ts';
import type { Account } from './queries.ts';

/**
 * Fees come on top of the amount, and a message that cannot be sent is skipped. Without the second
 * flag a failure leaves the seqno unused, and the message is replayed until fees empty the wallet.
 */
export const SEND_MODE = SendMode.PAY_GAS_SEPARATELY | SendMode.IGNORE_ERRORS;

const V4_WALLET_ID = 698_983_191;
const SIGNATURE_BITS = 512;

/** What one signature asks of a wallet. */
export interface Request {
  seqno: number;
  validUntil: number;
  messages: MessageRelaxed[];
}

interface SignedRequest extends Request {
  walletId: number;
  modes: number[];
}

/** What differs between wallet contracts. */
export interface Wallet {
  readonly address: Address;
  readonly init: StateInit;
  readonly walletId: number;
  readonly maxMessages: number;
  /** Gives the external message's body. */
  sign(request: Request, signer: (cell: Cell) => Promise<Buffer>): Promise<Cell>;
  /** Undefined if the body is not a signed request. */
  decode(body: Cell): SignedRequest | undefined;
  /** From the wallet's stored data. */
  readState(data: Slice): { seqno: number; takesSignatures: boolean };
}

export function openWallet(
  key: Uint8Array,
  { version = 'v5r1', subwallet = 0 }: Partial<WalletOptions>,
  globalId: number,
): Wallet {
  const publicKey = Buffer.from(key);
  return version === 'v4r2' ? v4r2(publicKey, subwallet) : v5r1(publicKey, subwallet, globalId);
}

/** Null while the wallet is frozen. */
export function seqnoOf(wallet: Wallet, account: Account): number | null {
  if (account.state === 'uninitialized') return 0;
  return account.data ? wallet.readState(account.data.beginParse()).seqno : null;
}

/** The first request carries the wallet's code, and deploys it. */
export function toPayload(wallet: Wallet, body: Cell, seqno: number): string {
  const message = external({ to: wallet.address, init: seqno === 0 ? wallet.init : null, body });
  return beginCell().store(storeMessage(message)).endCell().toBoc().toString('base64');
}

export function fromPayload(wallet: Wallet, payload: string): SignedRequest {
  const { info, body } = loadMessage(Cell.fromBase64(payload).beginParse());
  const request = wallet.decode(body);
  const addressed = info.type === 'external-in' && info.dest.equals(wallet.address);
  invariant(request && addressed, 'a payload is a request to its own wallet');
  return request;
}

function v5r1(publicKey: Buffer, subwalletNumber: number, networkGlobalId: number): Wallet {
  const context = { walletVersion: 'v5r1', workchain: 0, subwalletNumber } as const;
  const contract = WalletContractV5R1.create({ publicKey, walletId: { networkGlobalId, context } });
  const { auth_signed_external, auth_signed_internal } = WalletContractV5R1.OpCodes;
  return {
    address: contract.address,
    init: contract.init,
    walletId: contract.init.data.beginParse().skip(33).loadUint(32),
    maxMessages: 255,
    sign: ({ seqno, validUntil: timeout, messages }, signer) =>
      contract.createTransfer({ seqno, timeout, messages, sendMode: SEND_MODE, signer }),
    decode: decoder((slice) => {
      const op = slice.loadUint(32);
      if (op !== auth_signed_external && op !== auth_signed_internal) return undefined;
      const header = readHeader(slice);
      const list = slice.loadMaybeRef();
      const actions = list ? loadOutList(list.beginParse()) : [];
      const sends = actions.filter((action) => action.type === 'sendMsg');
      const modes = sends.map(({ mode }) => mode);
      return { ...header, modes, messages: sends.map(({ outMsg }) => outMsg) };
    }),
    readState: (data) => ({ takesSignatures: data.loadBit(), seqno: data.loadUint(32) }),
  };
}

function v4r2(publicKey: Buffer, subwallet: number): Wallet {
  const walletId = V4_WALLET_ID + subwallet;
  const contract = WalletContractV4.create({ workchain: 0, publicKey, walletId });
  return {
    address: contract.address,
    init: contract.init,
    walletId,
    maxMessages: 4,
    sign: ({ seqno, validUntil: timeout, messages }, signer) =>
      contract.createTransfer({ seqno, timeout, messages, sendMode: SEND_MODE, signer }),
    decode: decoder((slice) => {
      const header = readHeader(slice.skip(SIGNATURE_BITS));
      const request: SignedRequest = { ...header, modes: [], messages: [] };
      const isPlainSend = slice.loadUint(8) === 0;
      while (isPlainSend && slice.remainingRefs > 0) {
        request.modes.push(slice.loadUint(8));
        request.messages.push(loadMessageRelaxed(slice.loadRef().beginParse()));
      }
      return request;
    }),
    readState: (data) => ({ takesSignatures: true, seqno: data.loadUint(32) }),
  };
}

function readHeader(slice: Slice): { walletId: number; validUntil: number; seqno: number } {
  return {
    walletId: slice.loadUint(32),
    validUntil: slice.loadUint(32),
    seqno: slice.loadUint(32),
  };
}

function decoder(read: (slice: Slice) => SignedRequest | undefined): Wallet['decode'] {
  return (body) => {
    try {
      return read(body.beginParse());
    } catch {
      return undefined;
    }
  };
}
