import { z } from 'zod';
import type { ConfigReader } from '../core/config-reader.ts';
import { flag, interval, text } from '../core/fields.ts';

interface DepositsConfig {
  /** Null where the policy's `screeningInterval` serves. */
  pollIntervalMs: number | null;
  listIntervalMs: number;
  registration: boolean;
}

const hourAtMost = interval.refine((ms) => ms <= 3_600_000, 'must be at most 1h');

export const depositKeys = {
  pollInterval: hourAtMost
    .optional()
    .describe(
      "A saga's first wait, which doubles every four polls up to 32 times. By default, `policy.screeningInterval`",
    ),
  listInterval: hourAtMost
    .prefault('1m')
    .describe('How often each provider is asked for deposits whose webhook was lost'),
  registration: flag
    .default(true)
    .describe(
      'Whether a `ledger` key may register an address that Sluice did not make, and so cannot tell is yours',
    ),
};

/** Null leaves deposits off. Choosing an engine for their sagas turns them on too. */
export function readDeposits(source: ConfigReader): DepositsConfig | null {
  const written = source.written(['deposits']) !== undefined;
  if (!written && source.written(['sagas']) === undefined) return null;
  const fields = written
    ? source.fields(['deposits'], depositKeys)
    : z.object(depositKeys).parse({});
  if (!fields) return null;
  const { pollInterval = null, listInterval, registration } = fields;
  return { pollIntervalMs: pollInterval, listIntervalMs: listInterval, registration };
}

export const sagaEngine = z
  .enum(['dbos', 'temporal'])
  .default('dbos')
  .describe('What runs the sagas');

const pem = text.regex(/-----BEGIN /, 'must be PEM text');

export const certificates = z
  .strictObject({
    ca: pem.optional().describe("The authority that signed the server's certificate, as PEM"),
    cert: pem.optional().describe("The client's certificate, as PEM"),
    key: pem.optional().describe('Its key, as PEM'),
    serverName: text.optional().describe("The name that the server's certificate must have"),
  })
  .refine(({ cert, key }) => !cert === !key, 'must have both cert and key, or neither');

export const temporalKeys = {
  address: text
    .regex(/^(\[[\da-f:]+\]|[\w.-]+):\d{1,5}$/i, 'must be a host and a port')
    .describe("The server's `host:port`"),
  namespace: text.default('default').describe("Temporal's namespace"),
  taskQueue: text.optional().describe("By default, `sluice-` and the config's `namespace`"),
  apiKey: text.optional().describe('Turns TLS on'),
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

export function readSagas(source: ConfigReader, config: { namespace: string }): SagasConfig {
  const dbos = { engine: 'dbos' } as const;
  if (source.written(['sagas']) === undefined) return dbos;
  const engine = source.read(['sagas', 'engine'], sagaEngine);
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
