import { depositCatalog } from '../deposits/catalog.ts';
import { eventCatalog } from '../events/catalog.ts';
import { type Catalog, HTTP_ERRORS } from '../http/catalog.ts';
import { ledgerCatalog } from '../ledger/catalog.ts';
import { paymentCatalog } from '../payments/catalog.ts';
import { policyCatalog } from '../policy/catalog.ts';
import { processCatalog } from '../processes/catalog.ts';
import { reportCatalog } from '../reports/catalog.ts';
import { treasuryCatalog } from '../treasury/catalog.ts';
import { withdrawalCatalog } from '../withdrawals/catalog.ts';

const catalogs: Catalog[] = [
  paymentCatalog,
  withdrawalCatalog,
  policyCatalog,
  ledgerCatalog,
  depositCatalog,
  treasuryCatalog,
  eventCatalog,
  reportCatalog,
  processCatalog,
];

/** Every feature's event types and error codes. */
export const catalog: Catalog = {
  events: Object.assign({}, ...catalogs.map(({ events }) => events)),
  errors: Object.assign({}, HTTP_ERRORS, ...catalogs.map(({ errors }) => errors)),
};
