import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/index.ts';

const BASE = 'namespace: prod\napiKeys: [{ name: a, key: a-key-of-16-chars, roles: [viewer] }]\n';
const read = (text) => parseConfig(BASE + text, { families: [], providers: [], signers: [] });
const temporal = (keys) => read(`sagas: { engine: temporal, address: "t.example:7233", ${keys} }`);

test('either key turns deposits on', async () => {
  expect((await read('')).deposits).toBeNull();
  const on = { deposits: { listIntervalMs: 60_000 }, sagas: { engine: 'dbos' } };
  expect(await read('deposits: {}')).toMatchObject(on);
  expect(await read('sagas: { engine: dbos }')).toMatchObject(on);
});

test('an API key brings TLS with it, and each namespace has its own task queue', async () => {
  expect((await temporal('')).sagas).toMatchObject({ taskQueue: 'sluice-prod', tls: null });
  expect((await temporal('apiKey: k')).sagas.tls).toEqual({});
  expect((await temporal('apiKey: k, tls: false')).sagas.tls).toBeNull();
  expect((await temporal('tls: { serverName: t }')).sagas.tls).toEqual({ serverName: 't' });
});

test('faults name their key', async () => {
  await expect(read('sagas: { engine: temporal }')).rejects.toThrow(/address is required/);
  await expect(read('sagas: { address: "t:1" }')).rejects.toThrow(/address is an unknown key/);
  await expect(temporal('tls: { cert: "-----BEGIN X" }')).rejects.toThrow(/both cert and key/);
  await expect(temporal('tls: { ca: ./ca.pem }')).rejects.toThrow(/ca must be PEM text/);
});
