import { describe } from 'vitest';
import { eventually } from '../support/eventually.ts';
import { needPostgres, queryOnce } from '../support/postgres.ts';
import { sagaSuite } from './suite.ts';

describe.skipIf(!needPostgres('the sagas on DBOS with PostgreSQL'))('DBOS on PostgreSQL', () => {
  sagaSuite({
    database: 'postgres',
    sagas: () => ({ engine: 'dbos' }),
    other: { engine: 'temporal', address: '127.0.0.1:1' },
    hasHandedOver: (refundId, url) =>
      eventually(async () => {
        const { rows: runs } = await queryOnce(
          url,
          `select distinct workflow_uuid as id from dbos.operation_outputs where workflow_uuid like '${refundId}%'`,
        );
        return runs.length === 1 && runs[0].id !== `${refundId}.1`;
      }),
  });
});
