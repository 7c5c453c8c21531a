import { z } from 'zod';
import type { Catalog } from '../http/catalog.ts';
import { amount, reason } from '../http/fields.ts';
import { DEPOSIT_STATUSES, REFUND_STATUSES } from './rules/deposit.ts';

const text = z.string();
const reasonOrNull = z.union([reason, z.null()]);

export const depositCatalog = {
  events: {
    'deposit.updated': {
      summary: 'A deposit or its refund changed',
      data: z.object({
        id: text,
        userId: text.nullable(),
        chain: text,
        txHash: text,
        asset: text,
        amount,
        status: z.enum(DEPOSIT_STATUSES),
        reason: reasonOrNull,
        refund: z
          .object({ id: text, status: z.enum(REFUND_STATUSES), reason: reasonOrNull })
          .nullish(),
        version: z.int(),
      }),
    },
    'deposit.disputed': {
      summary: 'A reported deposit was not booked',
      data: z.object({
        seenBy: text,
        chain: text,
        txHash: text,
        code: text,
        to: text,
        memo: text.nullable(),
        asset: text,
        amount,
      }),
    },
    'deposit_address.added': {
      summary: 'An address is watched for a user',
      data: z.object({ id: text, chain: text, address: text, memo: text.nullable(), userId: text }),
    },
    'deposit_address.prefunded': {
      summary: 'An address already held money that no deposit explains',
      data: z.object({ chain: text, address: text, asset: text, amount, height: z.int() }),
    },
    'deposit_address.accepted': {
      summary: "An operator closed an address's findings",
      data: z.object({ chain: text, address: text, findings: z.array(text) }),
    },
  },
  errors: {
    cannot_collect: 'Sluice cannot make an address, or collect from one, as things are',
    collection_in_progress: 'A collection from the address has not ended yet',
    nothing_to_collect: 'The address is not known to hold any of that',
    ambiguous_transfer: 'The transaction has several such transfers. Say which with `index`',
    amount_conflict: 'That transfer was seen before, with less in it',
    deposits_disabled: 'The config does not turn deposits on',
    house_gas: 'The transfer is gas that the house sent, and no deposit',
    house_transfer: "The transfer is between Sluice's own addresses, and no deposit",
    not_quarantined: 'The deposit is not in quarantine',
    possible_duplicate: 'It may be a deposit that is booked already',
    refund_in_progress: 'A refund of the deposit has not ended yet',
    registration_disabled: 'The config allows only addresses that Sluice makes',
    sagas_unavailable: 'The engine that runs sagas cannot be started',
    transaction_not_found: 'The chain does not show the transaction',
    transfer_not_found: 'The transaction has no such transfer',
    transfer_unverified: "Only a report says that the money is Sluice's",
    unknown_user: 'The deposit has no user yet',
    user_conflict: 'The address or the deposit belongs to another user',
  },
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    deposits: typeof depositCatalog;
  }
}
