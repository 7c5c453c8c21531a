import { customType, numeric } from 'drizzle-orm/pg-core';
import { storableJson } from './storable.ts';

/** An integer too wide for any machine word: an amount at the ledger's scale, or base units. */
export const money = () => numeric({ precision: 78, scale: 0, mode: 'bigint' });

/** A time, which the code holds as milliseconds since the epoch. */
export const instant = customType<{ data: number; driverData: string }>({
  dataType: () => 'timestamp (3) with time zone',
  toDriver: (ms) => new Date(ms).toISOString(),
  fromDriver: (text) => Date.parse(text),
});

/** Any JSON value. Drizzle's own column would parse a stored string a second time. */
export const document = <Value>() =>
  customType<{ data: Value; driverData: unknown }>({
    dataType: () => 'jsonb',
    toDriver: (value) => storableJson(value),
    fromDriver: (value) => value as Value,
  })();
