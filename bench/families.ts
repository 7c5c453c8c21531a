import { formatUnits } from '../src/core/amount.ts';
import type { LocalChain } from '../src/sandbox/local-chain.ts';
import { startSolana } from '../src/sandbox/solana/index.ts';
import { startSui } from '../src/sandbox/sui/index.ts';
import { startTon } from '../src/sandbox/ton/index.ts';
import { eventually } from '../test/support/eventually.ts';
import { fundedChain } from '../test/support/funded-chain.ts';
import { allReconciled } from './lanes.ts';
import { forkSender } from './marks.ts';
import { CONNECTIONS, newDatabase, startSite, USERS } from './site.ts';
import { type Defer, inParallel, scoped } from './tools.ts';

const WALLETS = 4;
/** As on EVM. The bare senders have none. */
const WINDOW = 1024;
/** All three coins have nine decimals. */
const UNITS = 10n ** 8n;

export const FAMILIES = {
  solana: { count: 4000, start: () => startSolana({ blockMs: 400 }) },
  ton: { count: 1000, start: () => startTon({ blockMs: 400, validForSeconds: 300 }) },
  sui: { count: 1000, start: () => startSui({ checkpointMs: 250, epochMs: 0 }) },
};

type Family = keyof typeof FAMILIES;

async function startField(defer: Defer, family: Family, settings = {}) {
  const chain: LocalChain = await FAMILIES[family].start();
  defer(() => chain.close());
  const pool = { wallets: WALLETS, coin: 10n ** 13n, token: 0n };
  const funded = await fundedChain(chain, pool, { window: WINDOW, ...settings });
  const recipients = Array.from({ length: FAMILIES[family].count }, () => chain.newAddress());
  return { chain, recipients, ...funded };
}

/** Transfers a second, until every recipient has the coin. */
async function race(chain: LocalChain, recipients: string[], send: () => Promise<unknown>) {
  const startedAt = performance.now();
  await send();
  for (const address of recipients) {
    const balance = await eventually(() => chain.balanceOf(address, chain.coin));
    if (balance > UNITS) throw new Error('A recipient was paid twice');
  }
  return recipients.length / ((performance.now() - startedAt) / 1000);
}

export async function familyRun(family: Family, settings = {}) {
  const bare = await scoped(async (defer) => {
    const { chain, recipients, wallets } = await startField(defer, family);
    const [url] = chain.config.rpc as string[];
    const shares = wallets.map(({ key }, wallet) => {
      const own = recipients.filter((_, index) => index % WALLETS === wallet);
      return { url, key, recipients: own, units: UNITS };
    });
    const sender = await forkSender(defer, 'bare-sdks.ts');
    return race(chain, recipients, async () => sender.send({ family, shares }));
  });
  const gateway = await scoped(async (defer) => {
    const { chain, recipients, config } = await startField(defer, family, settings);
    const site = await startSite(defer, await newDatabase(defer, 'postgres'), config, chain.coin);
    await allReconciled(site);
    return race(chain, recipients, () =>
      inParallel(recipients.length, CONNECTIONS, (index) =>
        site.withdraw(recipients[index], index % USERS, formatUnits(UNITS, 9)),
      ),
    );
  });
  return { bare, gateway, ratio: gateway / bare };
}
