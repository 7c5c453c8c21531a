import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { EVM_CHAIN, type World } from './world.ts';

/** Above what the sample user has, so that only a sample which is meant to waits for approval. */
export const APPROVAL_ABOVE = 20_000;

/** The config that gives the console's reviews and deposits something to show, and hot-1 a cold address. */
export function sampleSettings(world: World): object {
  const { chains, blockedSender, config, evm } = world;
  const wallets = config.chains[EVM_CHAIN]?.wallets as Record<string, object>;
  wallets['hot-1'] = { ...wallets['hot-1'], cold: evm.newAddress() };
  const folder = mkdtempSync(join(tmpdir(), 'sluice-blocked-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const blockedList = join(folder, 'blocked.txt');
  writeFileSync(blockedList, `${blockedSender.address}\n`);
  const above = [...chains.values()].map(({ token }) => [token, `${APPROVAL_ABOVE}`]);
  return {
    policy: { blockedList, approval: { above: Object.fromEntries(above), quorum: '2' } },
    ...collectingSettings(world),
  };
}

/** Has each chain's first wallet give out deposit addresses, and returns the keys that this needs. */
export function collectingSettings({ config: { chains }, evm }: World): object {
  const seeded = { seed: randomBytes(32).toString('hex') };
  const keys: Record<string, object> = {
    [EVM_CHAIN]: { guardian: evm.newAddress() },
    solana: seeded,
    sui: seeded,
  };
  for (const [id, chain] of Object.entries(chains))
    chain.collect = { wallet: 'hot-1', ...keys[id] };
  return { deposits: { pollInterval: '500ms' } };
}
