import { z } from 'zod';
import { OUTCOMES, STATUSES } from '../core/status.ts';
import type { Catalog } from '../http/catalog.ts';
import { amount, reason } from '../http/fields.ts';
import { HEALTHS, PAUSES } from './rules/lane.ts';
import { FINDING_CODES } from './rules/reconciliation.ts';

const text = z.string();
const status = z.enum(STATUSES);
const reasonOrNull = z.union([reason, z.null()]);
const byId = z.object({ id: text });

export const paymentCatalog = {
  events: {
    'withdrawal.updated': {
      summary: 'A withdrawal passed a status, or someone acted on it',
      data: z.object({
        id: text,
        requestId: text,
        userId: text,
        status,
        outcome: z.enum(OUTCOMES),
        reason: reasonOrNull,
        txHash: text.nullable(),
        version: z
          .int()
          .meta({ description: 'Ignore one that is not above the last that you saw.' }),
      }),
    },
    'review.opened': {
      summary: 'A withdrawal needs approvers',
      data: z.object({
        withdrawalId: text,
        reviewId: text,
        status,
        reason: reasonOrNull,
        required: z.int(),
      }),
    },
    'lane.updated': {
      summary: "A lane's health changed, or it paused or resumed by itself",
      data: z.object({
        id: text,
        status: z.enum(['ACTIVE', 'PAUSED']),
        health: z.enum(HEALTHS),
        pausedBy: z.array(z.enum(PAUSES)),
        problem: reasonOrNull,
      }),
    },
    'lane.added': {
      summary: 'A wallet joined the config, or came back',
      data: byId.extend({ address: text }),
    },
    'lane.retired': {
      summary: 'No running process has a wallet in its config any more',
      data: byId.extend({ address: text }),
    },
    'lane.removal_accepted': {
      summary: 'An operator accepted that a wallet left the config with money in it',
      data: byId.extend({ address: text }),
    },
    'lane.paused': {
      summary: 'An operator paused a lane',
      data: byId,
    },
    'lane.resumed': {
      summary: 'An operator resumed a lane',
      data: byId,
    },
    'lane.synced': {
      summary: 'An operator accepted what was unexplained',
      data: z.object({
        id: text,
        expectedNonce: z.int().nullable(),
        writtenOff: z.array(z.object({ asset: text, amount })),
      }),
    },
    'freeze.created': {
      summary: 'A freeze began',
      data: z.object({
        id: text,
        chain: text.nullable(),
        asset: text.nullable(),
        userId: text.nullable(),
      }),
    },
    'freeze.lifted': {
      summary: 'A freeze ended',
      data: byId,
    },
    'reconciliation.finding': {
      summary: 'Something could not be explained',
      data: z.object({ code: z.enum(FINDING_CODES), message: text, lane: text.optional() }),
    },
    'reconciliation.completed': {
      summary: "An operator's reconciliation ended",
      data: z.object({ findings: z.int() }),
    },
    'recovery.started': {
      summary: 'A forgotten payment was found at start-up',
      data: z.object({ chain: text, lane: text }),
    },
  },
  errors: {
    backend_unavailable: 'An endpoint or a provider did not answer',
    busy: 'The record keeps changing. Repeat it',
    config_mismatch: "This process's config lacks the withdrawal's network or asset",
    contradicts_chain: 'The chain shows that the withdrawal was paid',
    in_recovery: 'The chain is in recovery until its lanes are synced',
    invalid_signature: "A provider's notification is not signed for this account",
    lane_unavailable: 'The process that drives the lane did not answer',
    lanes_unchecked: "The chain's lanes have not all been checked yet",
    no_answer: 'The backend gave no answer',
    nonce_mismatch: "`expectedNonce` is not the chain's next nonce",
    not_replaceable: 'It is not in a slot, is in a block, or its backend cannot do that',
    not_settled: 'What was unexplained is not final yet',
    own_request: 'The key that made a request cannot decide it',
    possibly_paid: 'A transaction that Sluice has no record of may have paid it',
    proof_required: 'A transaction that was signed for it can still land',
    review_changed: 'That review is not the open one',
    transfer_taken: 'That transfer has paid another withdrawal',
    write_off_changed: 'A sync would write off something other than `expectedWriteOff`',
    wallet_busy: 'A new wallet has pending transactions, which must land first',
    history_unread: "The wallet's history is still being read",
    frozen: 'A freeze covers it',
    lane_paused: 'Its lane, or the wallet that it would pay, is paused',
  },
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    payments: typeof paymentCatalog;
  }
}
