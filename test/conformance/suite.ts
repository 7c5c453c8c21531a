import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import type { FamilyPlugin } from '../../src/core/plugin.ts';
import { cases } from './cases.ts';
import { Driver } from './driver.ts';
import { type Harness, nodeSupplied, type SelfManagedOptions, suppliedNode } from './harness.ts';
import { testRuntime } from './open.ts';
import { Scene } from './scene.ts';

export { type Harness, selfManaged, type TestWallet } from './harness.ts';

interface SuiteOptions {
  /** The cases that this backend cannot meet, each with its reason. */
  skip?: Partial<Record<keyof typeof cases, string>>;
  timeoutMs?: number;
}

/** What every sender must do, judged by balances on the chain. Each case has its own wallet. */
export function conformance(
  name: string,
  start: () => Promise<Harness>,
  { skip = {}, timeoutMs }: SuiteOptions = {},
): void {
  describe(`${name} conforms`, () => {
    let harness: Harness;
    beforeAll(async () => {
      harness = await start();
    });
    afterEach(() => {
      harness?.faults?.heal();
      harness?.local.hold?.(false);
    });
    afterAll(() => harness?.close());

    for (const [title, run] of Object.entries(cases)) {
      test(title, { timeout: timeoutMs }, async (context) => {
        const reason = skip[title as keyof typeof cases];
        if (reason) context.skip(reason);
        const runtime = testRuntime();
        const wallet = await harness.newWallet();
        const driver = await Driver.start(() => wallet.open(runtime));
        await run(new Scene(harness, wallet, driver, context));

        const said = [...driver.said, ...runtime.lines].join('\n');
        const payloads = driver.slots.flatMap((slot) => slot.attempts.map((one) => one.payload));
        for (const secret of [...wallet.secrets, ...payloads]) {
          if (secret) expect(said).not.toContain(secret);
        }
      });
    }
  });
}

/** The same suite against a node that the user supplies. See `suppliedNode` for the variables. */
export function conformanceOnSuppliedNode(
  plugin: FamilyPlugin,
  options: SelfManagedOptions & SuiteOptions,
): void {
  const name = `${plugin.family} on a supplied node`;
  if (nodeSupplied(plugin)) {
    conformance(name, () => suppliedNode(plugin, options), { timeoutMs: 3_600_000, ...options });
  } else {
    test(name, ({ skip }) => skip(`SLUICE_${plugin.family.toUpperCase()}_CONFIG is not set`));
  }
}
