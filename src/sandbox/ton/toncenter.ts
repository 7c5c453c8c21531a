import { Address, Cell } from '@ton/core';
import { z } from 'zod';
import { type Faults, jsonReply, type LocalRequest, type LocalService } from '../faults.ts';
import { NO_ACCOUNT } from './machine.ts';
import { LT_PER_BLOCK, type Network } from './network.ts';
import {
  accountShape,
  blockId,
  boc,
  readStackItem,
  stackShape,
  transactionShape,
} from './shapes.ts';

const MAX_EXTERNAL_BYTES = 65_535;
/** How far toncenter looks for the transaction that a message led to. */
const BLOCKS_SEARCHED = 3n;
const NOT_APPLIED = 'LITE_SERVER_UNKNOWN: cannot apply external message to current state : ';

const call = z.object({ id: z.unknown(), method: z.string(), params: z.unknown() });
const address = z.string().transform((text) => Address.parse(text));
const lt = z.coerce.bigint();
const seqno = z.number().int().optional();

/** One request's view of the chain, which ends at the endpoint's last block. */
interface View {
  network: Network;
  height: number;
}

type Method = (view: View, params: unknown) => unknown;

function method<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (view: View, params: z.output<z.ZodObject<Shape>>) => unknown,
): Method {
  const schema = z.strictObject(shape);
  return (view, params) => run(view, schema.parse(params ?? {}));
}

function pinned(view: View, asked = view.height): number {
  if (asked > view.height) throw new Error('LITE_SERVER_NOTREADY: block is not in db');
  return asked;
}

const methods: Record<string, Method> = {
  getMasterchainInfo: method({}, ({ height }) => ({
    '@type': 'blocks.masterchainInfo',
    last: blockId(height),
    state_root_hash: Buffer.alloc(32).toString('base64'),
    init: blockId(0),
  })),

  getBlockHeader: method(
    { workchain: z.literal(-1), shard: z.string(), seqno: z.number() },
    (view, params) => ({
      '@type': 'blocks.header',
      id: blockId(params.seqno),
      gen_utime: view.network.timeAt(pinned(view, params.seqno)),
    }),
  ),

  getConfigParam: method({ config_id: z.number() }, ({ network }, params) => {
    const cell = network.machine.params.get(params.config_id);
    return { '@type': 'configInfo', config: { '@type': 'tvm.cell', bytes: cell ? boc(cell) : '' } };
  }),

  getAddressInformation: method({ address, seqno }, (view, params) => {
    const height = pinned(view, params.seqno);
    const account = view.network.accountAt(params.address, height);
    return accountShape(account, height, view.network.timeAt(height));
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
    ({ network, height }, params) => {
      let found = network.transactionsAt(params.address, height);
      if (params.lt !== undefined && params.hash !== undefined) {
        const hash = Buffer.from(params.hash, params.hash.length === 64 ? 'hex' : 'base64');
        const start = found.findIndex((one) => one.lt === params.lt && one.hash().equals(hash));
        if (start < 0) {
          throw new Error(
            'LITE_SERVER_UNKNOWN: cannot compute block with specified transaction: lt not in db',
          );
        }
        found = found.slice(start);
      } else if (network.accountAt(params.address, height) === NO_ACCOUNT) return [];
      const first = found.findIndex((one) => one.prevTransactionLt === 0n);
      found = found.slice(0, first < 0 ? undefined : first + 1);
      const page = found.filter((one) => one.lt > params.to_lt).slice(0, params.limit);
      return page.map(transactionShape);
    },
  ),

  tryLocateSourceTx: method(
    { source: address, destination: address, created_lt: lt },
    ({ network, height }, params) => {
      const found = network
        .transactionsAt(params.source, height)
        .find((transaction) =>
          transaction.outMessages
            .values()
            .some(({ info }) => info.type === 'internal' && info.createdLt === params.created_lt),
        );
      if (!found) throw new Error('Tx not found');
      return transactionShape(found);
    },
  ),

  tryLocateResultTx: method(
    { source: address, destination: address, created_lt: lt },
    ({ network, height }, params) => {
      const horizon = (params.created_lt / LT_PER_BLOCK + BLOCKS_SEARCHED) * LT_PER_BLOCK;
      const found = network.transactionsAt(params.destination, height).find(({ inMessage, lt }) => {
        const info = inMessage?.info.type === 'internal' ? inMessage.info : undefined;
        return (
          lt < horizon && info?.createdLt === params.created_lt && info.src.equals(params.source)
        );
      });
      if (!found) throw new Error('Tx not found');
      return transactionShape(found);
    },
  ),

  runGetMethod: method(
    { address, method: z.string(), stack: z.array(z.tuple([z.string(), z.string()])), seqno },
    async (view, params) => {
      const height = pinned(view, params.seqno);
      const given = params.stack.map(readStackItem);
      const result = await view.network.get(params.address, params.method, given, height);
      return {
        '@type': 'smc.runResult',
        gas_used: 0,
        stack: result.stack.map(stackShape),
        exit_code: result.exitCode,
        block_id: blockId(height),
      };
    },
  ),

  sendBoc: method({ boc: z.base64() }, async ({ network, height }, params) => {
    if (Buffer.byteLength(params.boc, 'base64') > MAX_EXTERNAL_BYTES) {
      throw new Error(`${NOT_APPLIED}external message too large, rejecting`);
    }
    const result = await network.submit(Cell.fromBase64(params.boc), height);
    if (!('exitCode' in result)) return { '@type': 'ok' };
    throw new Error(
      `${NOT_APPLIED}External message was not accepted\nCannot run message on account: inbound ` +
        `external message rejected by transaction:\nexitcode=${result.exitCode}, steps=0, gas_used=0`,
    );
  }),
};

/** The JSON-RPC form of toncenter's API v2, as far as a wallet needs it. */
export function toncenter(network: Network, faults: Faults): LocalService {
  return {
    kindOf: (request: LocalRequest) => (request.body.includes('"sendBoc"') ? 'send' : 'read'),
    async answer(request) {
      try {
        const { id, method: name, params } = call.parse(JSON.parse(request.body.toString()));
        const run = Object.hasOwn(methods, name) ? methods[name] : undefined;
        if (!run) return jsonReply({ ok: false, error: 'Unknown method', id }, 422);
        const view = { network, height: Math.max(0, network.height - faults.lag) };
        return jsonReply({ ok: true, result: await run(view, params), jsonrpc: '2.0', id });
      } catch (error) {
        const code = error instanceof z.ZodError ? 422 : 500;
        const text = error instanceof Error ? error.message : String(error);
        return jsonReply({ ok: false, error: text, code }, code);
      }
    },
  };
}
