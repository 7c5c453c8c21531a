import { Address, Cell, type Transaction } from '@ton/core';
import { z } from 'zod';
import { type Ledger, LT_PER_BLOCK } from './ledger.ts';
import type { Liteservers } from './liteservers.ts';
import {
  blockId,
  boc,
  encodeAccount,
  encodeStackItem,
  encodeTransaction,
  readStackItem,
} from './replies.ts';
import { NO_ACCOUNT } from './vm.ts';

const MAX_EXTERNAL_BYTES = 65_535;
/** How far toncenter looks for the transaction that a message led to. */
const BLOCKS_SEARCHED = 3n;
const NOT_IN_HISTORY =
  'LITE_SERVER_UNKNOWN: cannot compute block with specified transaction: lt not in db';
const NOT_APPLIED = 'LITE_SERVER_UNKNOWN: cannot apply external message to current state : ';

const address = z.string().transform((text) => Address.parse(text));
const lt = z.coerce.bigint();
const seqno = z.number().int().optional();

/** One request's view of the chain, which ends at the endpoint's last block. */
interface View {
  ledger: Ledger;
  height: number;
  liteservers: Liteservers;
}

type Method = (view: View, params: unknown) => unknown;

function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (view: View, params: z.output<z.ZodObject<Shape>>) => unknown,
): Method {
  const schema = z.strictObject(shape);
  return (view, params) => run(view, schema.parse(params ?? {}));
}

/** The block that was asked for, if the endpoint has it. */
function blockAt({ height, liteservers }: View, asked: number): number {
  return liteservers.ask(undefined, ({ firstBlock }) => {
    if (asked <= height && asked >= firstBlock) return asked;
    throw new Error('LITE_SERVER_NOTREADY: block is not in db');
  });
}

/** As `blockAt`, for its state, which a node forgets sooner. */
function stateAt(view: View, asked?: number): number {
  if (asked === undefined) return view.height;
  return view.liteservers.ask(undefined, ({ firstState }) => {
    if (asked >= firstState) return blockAt(view, asked);
    throw new Error("LITE_SERVER_UNKNOWN: state already gc'd");
  });
}

function heightOf({ lt }: Transaction): number {
  return Number(lt / LT_PER_BLOCK);
}

/** What a search of blocks found, unless that block is pruned. */
function located(view: View, found: Transaction | undefined): object {
  if (!found) throw new Error('Tx not found');
  blockAt(view, heightOf(found));
  return encodeTransaction(found);
}

/** Toncenter's API v2, as far as a wallet needs it. */
export const methods: Record<string, Method> = {
  getMasterchainInfo: method({}, ({ height }) => ({
    '@type': 'blocks.masterchainInfo',
    last: blockId(height),
    state_root_hash: Buffer.alloc(32).toString('base64'),
    init: blockId(0),
  })),

  getBlockHeader: method(
    { workchain: z.literal([-1, 0]), shard: z.string(), seqno: z.number() },
    (view, params) => ({
      '@type': 'blocks.header',
      id: blockId(params.seqno, params.workchain),
      gen_utime: view.ledger.timeAt(blockAt(view, params.seqno)),
      start_lt: String(BigInt(params.seqno) * LT_PER_BLOCK),
      end_lt: String(BigInt(params.seqno + 1) * LT_PER_BLOCK - 1n),
    }),
  ),

  // There is one shard, which makes a block for each of the masterchain's.
  shards: method({ seqno: z.number() }, (view, params) => ({
    '@type': 'blocks.shards',
    shards: [blockId(blockAt(view, params.seqno), 0)],
  })),

  getConfigParam: method({ config_id: z.number() }, ({ ledger }, params) => {
    const cell = ledger.vm.params.get(params.config_id);
    return { '@type': 'configInfo', config: { '@type': 'tvm.cell', bytes: cell ? boc(cell) : '' } };
  }),

  getAddressInformation: method({ address, seqno }, (view, params) => {
    const height = stateAt(view, params.seqno);
    const account = view.ledger.accountAt(params.address, height);
    return encodeAccount(account, height, view.ledger.timeAt(height));
  }),

  getTransactions: method(
    {
      address,
      limit: z.number().min(1).max(100).default(10),
      lt: lt.optional(),
      hash: z.string().optional(),
      to_lt: lt.default(0n),
      archival: z.boolean().optional(),
    },
    ({ ledger, height, liteservers }, params) => {
      let found = ledger.transactionsAt(params.address, height);
      if (params.lt !== undefined && params.hash !== undefined) {
        const hash = Buffer.from(params.hash, params.hash.length === 64 ? 'hex' : 'base64');
        const start = found.findIndex((one) => one.lt === params.lt && one.hash().equals(hash));
        if (start < 0) throw new Error(NOT_IN_HISTORY);
        found = found.slice(start);
      } else if (ledger.accountAt(params.address, height) === NO_ACCOUNT) return [];
      const first = found.findIndex((one) => one.prevTransactionLt === 0n);
      found = found.slice(0, first < 0 ? undefined : first + 1);
      const page = found.filter((one) => one.lt > params.to_lt).slice(0, params.limit);
      // The server reads on until it has `limit` or has seen one at `to_lt`, and fails as a whole
      // if the next is pruned, however many it has read by then.
      const read = found.slice(0, Math.min(page.length + 1, params.limit));
      return liteservers.ask(params.archival, ({ firstBlock }) => {
        if (read.some((one) => heightOf(one) < firstBlock)) throw new Error(NOT_IN_HISTORY);
        return page.map(encodeTransaction);
      });
    },
  ),

  tryLocateSourceTx: method(
    { source: address, destination: address, created_lt: lt },
    (view, params) => {
      const found = view.ledger
        .transactionsAt(params.source, view.height)
        .find((transaction) =>
          transaction.outMessages
            .values()
            .some(({ info }) => info.type === 'internal' && info.createdLt === params.created_lt),
        );
      return located(view, found);
    },
  ),

  tryLocateResultTx: method(
    { source: address, destination: address, created_lt: lt },
    (view, params) => {
      const { ledger, height } = view;
      const horizon = (params.created_lt / LT_PER_BLOCK + BLOCKS_SEARCHED) * LT_PER_BLOCK;
      const found = ledger.transactionsAt(params.destination, height).find(({ inMessage, lt }) => {
        const info = inMessage?.info.type === 'internal' ? inMessage.info : undefined;
        return (
          lt < horizon && info?.createdLt === params.created_lt && info.src.equals(params.source)
        );
      });
      return located(view, found);
    },
  ),

  runGetMethod: method(
    { address, method: z.string(), stack: z.array(z.tuple([z.string(), z.string()])), seqno },
    async (view, params) => {
      const height = stateAt(view, params.seqno);
      const given = params.stack.map(readStackItem);
      const result = await view.ledger.get(params.address, params.method, given, height);
      return {
        '@type': 'smc.runResult',
        gas_used: 0,
        stack: result.stack.map(encodeStackItem),
        exit_code: result.exitCode,
        block_id: blockId(height),
      };
    },
  ),

  sendBoc: method({ boc: z.base64() }, async ({ ledger, height }, params) => {
    if (Buffer.byteLength(params.boc, 'base64') > MAX_EXTERNAL_BYTES) {
      throw new Error(`${NOT_APPLIED}external message too large, rejecting`);
    }
    const result = await ledger.submit(Cell.fromBase64(params.boc), height);
    if (!('exitCode' in result)) return { '@type': 'ok' };
    throw new Error(
      `${NOT_APPLIED}External message was not accepted\nCannot run message on account: inbound ` +
        `external message rejected by transaction:\nexitcode=${result.exitCode}, steps=0, gas_used=0`,
    );
  }),
};
