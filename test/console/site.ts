import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';
import { sandboxRoutes } from '../../src/cli/dev/routes.ts';
import { sampleSettings } from '../../src/cli/dev/sample-settings.ts';
import { DEV_KEYS, startSandbox } from '../../src/cli/dev/sandbox.ts';
import { fund, type World } from '../../src/cli/dev/world.ts';
import { depositsAt, payIn } from '../deposits/scene.ts';
import { API_KEYS, keyOf, success, TestApi } from '../support/api.ts';
import { createDatabase } from '../support/gateway.ts';
import { recordingLog } from '../support/log.ts';
import { launch, loaded, openTab } from './browser.ts';

type Payer = Parameters<typeof payIn>[1];

export const at = (id: string) => ({ params: { path: { id } } });

export type Site = Awaited<ReturnType<typeof startSite>>;

const EXPIRED = {
  name: 'former',
  key: keyOf('former'),
  roles: ['viewer'],
  expires: '2020-01-01T00:00:00Z',
};

const CONTROLS = {
  reviewQuorum: '2',
  limits: { USDC: { perWithdrawal: '100000', perDay: '900000' } },
  travelRule: { key: '11'.repeat(32), above: { ETH: '9000' } },
  movements: { above: { ETH: '20000' } },
};

/**
 * `sluice dev`, on which a lane sticks sooner and waits for a person. It has one chain, unless
 * `withEveryChain` is there to adjust them all.
 */
export async function startSite(chromium: string, withEveryChain?: (world: World) => void) {
  const receiver = { status: 200, calls: 0, taken: [] as string[] };
  const server = createServer(({ headers }, response) => {
    receiver.calls += 1;
    if (receiver.status === 200) receiver.taken.push(`${headers['webhook-id']}`);
    response.writeHead(receiver.status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const webhook = {
    name: 'back-office',
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    secret: `whsec_${Buffer.alloc(32, 7).toString('base64')}`,
    types: ['freeze.*', 'debit.applied'],
  };

  const database = await createDatabase('postgres');
  const sandbox = await startSandbox({
    runtime: { clock: { now: Date.now }, random: Math.random, log: recordingLog() },
    evmOnly: !withEveryChain,
    database: database.setting,
    extraRoutes: sandboxRoutes,
    configure(world) {
      world.config.chains.ethereum = {
        ...world.config.chains.ethereum,
        stuckAfter: '3s',
        autoBoost: 'false',
        requestsPerSecond: '5000',
        explorer: 'https://explorer.example/tx/{txHash}',
      };
      const apiKeys = [...DEV_KEYS.slice(0, 1), ...API_KEYS, EXPIRED];
      withEveryChain?.(world);
      const settings = sampleSettings(world) as { policy: { approval: object } };
      const approval = { ...settings.policy.approval, payoutAbove: { USDC: '50' } };
      const policy = { ...settings.policy, ...CONTROLS, approval };
      return { ...settings, policy, apiKeys, webhooks: [webhook] };
    },
  });
  sandbox.cleanup.closing(server);
  const browser = sandbox.cleanup.closing(await launch(chromium));
  const api = new TestApi(sandbox.url);

  return {
    ...sandbox,
    api,
    receiver,
    browser,
    database: database.setting,
    tab: () => openTab(browser, sandbox.url),
    /** A tab that is signed in with the key of that name. */
    async open(name: string, path = '') {
      const page = await openTab(browser, sandbox.url);
      await page.goto(`/console/${path}#key=${keyOf(name)}`);
      await loaded(page);
      return page;
    },
    /** Credits the user, and withdraws it all to a new address. */
    async withdraw(amount: string, more: Partial<Parameters<TestApi['withdraw']>[0]> = {}) {
      const { userId = 'alice' } = more;
      await api.credit(userId, 'USDC', amount);
      const destination = { address: sandbox.evm.newAddress() };
      const order = { userId, chain: 'ethereum', asset: 'USDC', amount, destination };
      return api.withdraw({ ...order, ...more });
    },
    /** Until the test ends, unless it is lifted before. */
    async freeze(scope: { chain?: string; asset?: string; userId?: string }) {
      const operator = api.as('operator');
      const { id } = await success(
        operator.POST('/v1/freezes', { body: { ...scope, note: 'test' } }),
      );
      const lift = async () => void (await operator.POST('/v1/freezes/{id}/lift', at(id)));
      onTestFinished(lift);
      return lift;
    },
    /** A deposit in quarantine, because it has no user or is `from` the blocked sender. */
    async quarantine(amount: string, more: { from?: Payer; userId?: string } = {}) {
      const { from = await sandbox.evm.newWallet(), userId } = more;
      await fund(sandbox.evm, from.address);
      const paid = await payIn(sandbox.evm, from, { amount });
      const deposits = depositsAt(api);
      const { id } = await success(deposits.report({ ...paid, chain: 'ethereum', userId }));
      return deposits.until(id, 'QUARANTINED');
    },
    async close() {
      await sandbox.cleanup.run();
      await database.remove();
    },
  };
}
