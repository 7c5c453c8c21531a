import { Cell, loadTransaction, type TupleItem } from '@ton/core';
import { z } from 'zod';

// What Sluice reads of toncenter's replies. Transactions come from their own cells, whose hashes
// can be checked, and never from the JSON beside them.

const cell = z.string().transform((text) => Cell.fromBase64(text));
const maybeCell = z.union([z.literal('').transform(() => null), cell]);
const whole = z.union([z.string().regex(/^\d+$/), z.int().min(0)]).transform(BigInt);
const masterchainBlock = z.object({ workchain: z.literal(-1), seqno: z.int() });

export const anything = z.unknown();

export const masterchainInfo = z.object({ last: masterchainBlock });

export const blockHeader = z.object({ gen_utime: z.int() });

export const shards = z.object({
  shards: z.array(z.object({ workchain: z.int(), shard: z.string(), seqno: z.int() })).min(1),
});

export const shardHeader = blockHeader.extend({ end_lt: whole });

export const configParam = z.object({ config: z.object({ bytes: cell }) });

export const accountState = z.object({
  balance: whole,
  state: z.enum(['active', 'uninitialized', 'uninit', 'frozen']),
  code: z.string(),
  data: maybeCell,
  last_transaction_id: z.object({ lt: whole, hash: z.base64() }),
  block_id: masterchainBlock,
  sync_utime: z.int(),
});

export const transaction = z
  .object({ data: cell })
  .transform(({ data }) => loadTransaction(data.beginParse()));

export const transactions = z.array(transaction);

const stackItem = z.tuple([z.string(), z.unknown()]).transform(([type, value]): TupleItem => {
  if (type === 'num') {
    const text = z.string().parse(value);
    return { type: 'int', value: text.startsWith('-') ? -BigInt(text.slice(1)) : BigInt(text) };
  }
  if (type !== 'cell' && type !== 'slice') return { type: 'null' };
  return { type: 'cell', cell: z.object({ bytes: cell }).parse(value).bytes };
});

export const runResult = z.object({ exit_code: z.int(), stack: z.array(stackItem) });
