import { z } from 'zod';
import type { FamilyPlugin } from '../../../src/core/plugin.ts';
import { canonicalAddress } from '../../../src/providers/address.ts';
import { fireblocks } from '../../../src/providers/fireblocks/plugin.ts';
import type { LocalFireblocks, LocalVault } from '../../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../../src/sandbox/local-chain.ts';
import { Driver } from '../../conformance/driver.ts';
import type { Harness, Units } from '../../conformance/harness.ts';
import { openChain, testRuntime } from '../../conformance/open.ts';

export interface Stage {
  standIn: LocalFireblocks;
  family: FamilyPlugin;
  local: LocalChain;
  units: Units;
}

/** Keys that replace those of the stand-in's own config. */
export interface Changes {
  provider?: Record<string, string>;
  chain?: Record<string, unknown>;
  wallet?: Record<string, string>;
}

export function openProvider(standIn: LocalFireblocks, keys = {}, runtime = testRuntime()) {
  const options = z.object(fireblocks.keys).parse({ ...standIn.config, ...keys });
  return fireblocks.open(standIn.name, options, runtime);
}

export async function openVault(
  { standIn, family, local }: Stage,
  vault: LocalVault,
  changes: Changes = {},
  runtime = testRuntime(),
) {
  const provider = await openProvider(standIn, changes.provider, runtime);
  const section = { ...standIn.chainConfig(local), ...changes.chain };
  const chain = await openChain(family, section, runtime);
  const { ref, address, ...rest } = { ...vault.config, ...changes.wallet };
  const options = z.object(fireblocks.walletKeys).parse(rest);
  const wallet = { ref, address: canonicalAddress(chain, address), options };
  return { provider, chain, sender: provider.openSender(chain, wallet) };
}

export async function fund({ local, units }: Stage, address: string): Promise<void> {
  await local.fund(address, local.coin, units.coin * 1000n);
  await local.fund(address, local.token, units.token * 1000n);
}

export async function fundedVault(stage: Stage): Promise<LocalVault> {
  const vault = await stage.standIn.createVault(stage.local);
  await fund(stage, vault.address);
  return vault;
}

/** A lane on a vault of its own, and shorthand for what most tests do with it. */
export async function startLane(stage: Stage, changes?: Changes, given?: LocalVault) {
  const { local, standIn, units } = stage;
  const vault = given ?? (await fundedVault(stage));
  const runtime = testRuntime();
  const driver = await Driver.start(() => openVault(stage, vault, changes, runtime));
  const pay = (kind: 'coin' | 'token' = 'coin', more = {}) =>
    driver.pay({ to: local.newAddress(), symbol: local[kind], units: units[kind], ...more });
  return {
    vault,
    runtime,
    driver,
    pay,
    /** Runs a new withdrawal until it shows `progress`. */
    async reach(progress: string, kind?: 'coin' | 'token') {
      const withdrawal = pay(kind);
      const slot = await driver.stage(withdrawal);
      await driver.run(() => slot.seen?.progress === progress);
      return { withdrawal, slot, record: standIn.workspace.byExternalId(slot.attempts[0].key) };
    },
    received: ({ payment }) => local.balanceOf(payment.destination.address, payment.asset.symbol),
    /** Observes a few times, and sends nothing. */
    glance() {
      let looks = 0;
      return driver.watch(() => looks++ >= 4);
    },
  };
}

export function secretsOf({ config }: LocalFireblocks): string[] {
  // Every token starts with the same encoded header.
  return [config.apiKey, config.secretKey.split('\n')[1], 'eyJhbGciOiJSUzI1NiI'];
}

export function harnessOf(stage: Stage): Harness {
  const { standIn, local, units } = stage;
  return {
    local,
    faults: standIn.faults,
    units,
    keepsReference: true,
    async newWallet() {
      const vault = await fundedVault(stage);
      return {
        open: (runtime) => openVault(stage, vault, {}, runtime),
        payOutside: async (payment) => standIn.transfer(vault, payment),
        secrets: secretsOf(standIn),
      };
    },
    async close() {
      await standIn.close();
      await local.close();
    },
  };
}
