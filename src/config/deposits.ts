import { z } from 'zod';
import { flag, interval, text } from '../core/fields.ts';
import type { BaseConfig } from './config.ts';
import type { Source } from './source.ts';

interface DepositsConfig {
  /** Null where the policy's `screeningInterval` serves. */
  pollIntervalMs: number | null;
  listIntervalMs: number;
}

const hourAtMost = interval.refine((ms) => ms <= 3_600_000, 'must be at most 1h');

const depositKeys = {
  pollInterval: hourAtMost.optional(),
  listInterval: hourAtMost.default(60_000),
};

/** Null leaves deposits off. Choosing an engine for their sagas turns them on too. */
export function readDeposits(source: Source): DepositsConfig | null {
  const written = source.written(['deposits']) !== undefined;
  if (!written && source.written(['sagas']) === undefined) return null;
  const fields = written
    ? source.fields(['deposits'], depositKeys)
    : z.object(depositKeys).parse({});
  if (!fields) return null;
  return { pollIntervalMs: fields.pollInterval ?? null, listIntervalMs: fields.listInterval };
}

const pem = text.regex(/-----BEGIN /, 'must be PEM text');

const certificates = z
  .strictObject({
    ca: pem.optional(),
    cert: pem.optional(),
    key: pem.optional(),
    serverName: text.optional(),
  })
  .refine(({ cert, key }) => !cert === !key, 'must have both cert and key, or neither');

const temporalKeys = {
  address: text.regex(/^(\[[\da-f:]+\]|[\w.-]+):\d{1,5}$/i, 'must be a host and a port'),
  namespace: text.default('default'),
  taskQueue: text.optional(),
  apiKey: text.optional(),
};

export type SagasConfig =
  | { engine: 'dbos' }
  | {
      engine: 'temporal';
      address: string;
      namespace: string;
      taskQueue: string;
      apiKey?: string;
      tls: z.output<typeof certificates> | null;
    };

export function readSagas(source: Source, config: BaseConfig): SagasConfig {
  const dbos = { engine: 'dbos' } as const;
  if (source.written(['sagas']) === undefined) return dbos;
  const engine = source.read(['sagas', 'engine'], z.enum(['dbos', 'temporal']).default('dbos'));
  if (engine === 'dbos') source.fields(['sagas'], {}, ['engine']);
  if (engine !== 'temporal') return dbos;

  const fields = source.fields(['sagas'], temporalKeys, ['engine', 'tls']);
  const path = ['sagas', 'tls'];
  const tls =
    typeof source.written(path) === 'string'
      ? source.read(path, flag)
      : source.read(path, certificates.optional());
  if (!fields) return dbos;
  const secure = tls ?? fields.apiKey !== undefined;
  return {
    engine,
    ...fields,
    taskQueue: fields.taskQueue ?? `sluice-${config.namespace}`,
    tls: secure === true ? {} : secure || null,
  };
}
