import { describe } from 'vitest';
import { sagaSuite } from './suite.ts';

describe('DBOS on the embedded database', () => {
  sagaSuite({
    database: 'embedded',
    sagas: () => ({ engine: 'dbos' }),
    other: { engine: 'temporal', address: '127.0.0.1:1' },
  });
});
