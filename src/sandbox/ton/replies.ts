import { createHash } from 'node:crypto';
import { Address, Cell, type Message, type Transaction, type TupleItem } from '@ton/core';
import { unpackAccount } from './vm.ts';

// The JSON of toncenter's API v2, which is mostly tonlib's.

export function blockId(seqno: number, workchain = -1): object {
  const hash = (salt: string) => createHash('sha256').update(`${salt}${seqno}`).digest('base64');
  return {
    '@type': 'ton.blockIdExt',
    workchain,
    shard: '-9223372036854775808',
    seqno,
    root_hash: hash('root'),
    file_hash: hash('file'),
  };
}

export function encodeAccount(packed: string, height: number, time: number): object {
  const { account, lastTransactionLt, lastTransactionHash } = unpackAccount(packed);
  const state = account?.storage.state;
  const { code, data } = state?.type === 'active' ? state.state : {};
  const hash = Buffer.from(lastTransactionHash.toString(16).padStart(64, '0'), 'hex');
  return {
    '@type': 'raw.fullAccountState',
    balance: String(account?.storage.balance.coins ?? 0n),
    extra_currencies: [],
    code: code ? boc(code) : '',
    data: data ? boc(data) : '',
    last_transaction_id: encodeId(lastTransactionLt, hash),
    block_id: blockId(height),
    frozen_hash: '',
    sync_utime: time,
    state: !state || state.type === 'uninit' ? 'uninitialized' : state.type,
  };
}

const encoded = new WeakMap<Transaction, object>();

export function encodeTransaction(transaction: Transaction): object {
  const { description, inMessage, totalFees } = transaction;
  const storageFee =
    description.type === 'generic' ? (description.storagePhase?.storageFeesCollected ?? 0n) : 0n;
  const json = encoded.get(transaction) ?? {
    '@type': 'raw.transaction',
    utime: transaction.now,
    data: boc(transaction.raw),
    transaction_id: encodeId(transaction.lt, transaction.hash()),
    fee: String(totalFees.coins),
    storage_fee: String(storageFee),
    other_fee: String(totalFees.coins - storageFee),
    in_msg: inMessage ? encodeMessage(inMessage) : undefined,
    out_msgs: transaction.outMessages.values().map(encodeMessage),
  };
  encoded.set(transaction, json);
  return json;
}

export function encodeStackItem(item: TupleItem): unknown {
  if (item.type === 'int') {
    return [
      'num',
      item.value < 0n ? `-0x${(-item.value).toString(16)}` : `0x${item.value.toString(16)}`,
    ];
  }
  if ('cell' in item) return ['cell', { bytes: boc(item.cell) }];
  return ['list', { '@type': 'tvm.list', elements: [] }];
}

export function readStackItem([type, value]: [string, string]): TupleItem {
  if (type === 'num') return { type: 'int', value: BigInt(value) };
  if (type === 'tvm.Slice') return { type: 'slice', cell: Cell.fromBase64(value) };
  if (type === 'tvm.Cell') return { type: 'cell', cell: Cell.fromBase64(value) };
  throw new Error(`Unsupported stack entry ${type}`);
}

export function boc(cell: Cell): string {
  return cell.toBoc().toString('base64');
}

function encodeId(lt: bigint, hash: Buffer): object {
  return { '@type': 'internal.transactionId', lt: String(lt), hash: hash.toString('base64') };
}

function encodeMessage({ info, body }: Message): object {
  const internal = info.type === 'internal' ? info : undefined;
  return {
    '@type': 'raw.message',
    source: Address.isAddress(info.src) ? info.src.toString() : '',
    destination: Address.isAddress(info.dest) ? info.dest.toString() : '',
    value: String(internal?.value.coins ?? 0n),
    fwd_fee: String(internal?.forwardFee ?? 0n),
    ihr_fee: '0',
    created_lt: String(internal?.createdLt ?? 0n),
    body_hash: body.hash().toString('base64'),
    msg_data: { '@type': 'msg.dataRaw', body: boc(body), init_state: '' },
  };
}
