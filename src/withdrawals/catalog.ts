import type { Catalog } from '../http/catalog.ts';

export const withdrawalCatalog = {
  events: {},
  errors: {
    backlog_full: 'Too many withdrawals are open. Repeat it later',
    below_minimum: "The amount is below the asset's minimum",
    fee_above_max: 'The fee is above `maxFee`',
    not_cancellable: 'It has a live slot, is under compliance review, or has ended',
    withdrawals_off: 'Withdrawals of that asset on that chain are turned off',
  },
} satisfies Catalog;

declare module '../events/rules/event.ts' {
  interface Catalogs {
    withdrawals: typeof withdrawalCatalog;
  }
}
