import { z } from 'zod';
import { endpoints, flag, integer, interval } from '../../core/fields.ts';

export const keys = {
  chainId: integer(1, Number.MAX_SAFE_INTEGER).describe(
    'Each endpoint must report it before it is used',
  ),
  mempool: z
    .enum(['public', 'sequencer', 'private'], 'must be public, sequencer or private')
    .default('public')
    .describe('How transactions reach a block, which decides how they are sent'),
  sendRpc: endpoints
    .optional()
    .describe('Endpoints for sends only. Required with `mempool: private`'),
  opStack: flag
    .optional()
    .describe("Whether to reserve OP Stack's data and operator fees. By default, detected"),
  traceEveryBlock: flag
    .optional()
    .describe(
      'Whether the deposit scan traces each block. By default, where blocks are a second or more apart',
    ),
  rpcTimeout: interval
    .prefault('10s')
    .describe('For one request. Receipts of a block and traces get six times as long'),
  rpcConcurrency: integer(1, 1024).default(16).describe('Requests in flight to each endpoint'),
};

const address = z.string().regex(/^0x[0-9a-fA-F]{40}$/, 'must be an address: 0x and 40 hex digits');

/** Both are part of every deposit address. */
export const collectKeys = {
  guardian: address.describe(
    'The one account that may name another collector. Normally a multisig',
  ),
  firstCollector: address
    .optional()
    .describe(
      "The collecting wallet's address when addresses were first made, if it has changed since",
    ),
};

export type CollectOptions = z.output<z.ZodObject<typeof collectKeys>>;
export type EvmOptions = z.output<z.ZodObject<typeof keys>>;
