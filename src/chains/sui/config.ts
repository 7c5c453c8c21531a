import { integer, text } from '../../core/fields.ts';

/** A network is named by the digest of its genesis checkpoint. */
export const GENESIS = new Map([
  ['mainnet', '4btiuiMPvEENsttpZC7CZ53DruC3MAgfznDbASZ7DR6S'],
  ['testnet', '69WiPg3DAQiwdxfncX6wYQ2siKwAe6L9BZthQea3JNMD'],
]);

export const keys = {
  network: text
    .regex(
      /^(mainnet|testnet|[1-9A-HJ-NP-Za-km-z]{32,44})$/,
      'must be mainnet, testnet, or the base58 digest of a genesis checkpoint',
    )
    .default('mainnet')
    .describe("`mainnet`, `testnet` or a genesis checkpoint's digest. Each endpoint must prove it"),
  rpcConcurrency: integer(1, 256).default(16).describe('Requests in flight to each endpoint'),
};

export interface SuiOptions {
  /** What `network` stands for. */
  genesis: string;
  rpcConcurrency: number;
}
