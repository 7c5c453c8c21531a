import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import type { LocalSolana } from '../../src/sandbox/solana/index.ts';
import type { LocalSui } from '../../src/sandbox/sui/index.ts';
import { keyOf, success } from '../support/api.ts';
import { eventually } from '../support/eventually.ts';
import { needPostgres } from '../support/postgres.ts';
import { needProgram } from '../support/programs.ts';
import { fact, gone, region, search, see } from './browser.ts';
import { at, type Site, startSite } from './site.ts';

vi.setConfig({ testTimeout: 180_000, hookTimeout: 180_000 });

const chromium = needProgram('chromium', 'the console');

describe.skipIf(!chromium || !needPostgres('the console'))('the console, beyond EVM', () => {
  let site: Site;
  beforeAll(async () => {
    site = await startSite(chromium as string, ({ config: { chains } }) => {
      const own = { stuckAfter: '2s', backend: ['self'] };
      Object.assign(chains.solana as object, own);
      Object.assign(chains.sui as object, own);
      Object.assign(chains.ton as object, own);
      Object.assign(chains.ethereum as object, { backend: ['bitgo'] });
    });
    return site.close;
  });

  const local = (chain: string) => site.chains.get(chain) as LocalChain;

  async function withdrawOn(chain: string) {
    const { token: asset, newAddress } = local(chain);
    await site.api.credit('alice', asset, '1');
    const destination = { address: newAddress() };
    return site.api.withdraw({ userId: 'alice', chain, asset, amount: '1', destination });
  }

  async function stickOn(chain: string) {
    // The first payment may wait for upkeep, which must land.
    if (chain === 'sui') await site.api.ended((await withdrawOn(chain)).id);
    local(chain).hold(true);
    onTestFinished(() => local(chain).hold(false));
    return site.api.until((await withdrawOn(chain)).id, 'STUCK');
  }

  test.for([
    ['solana', [], 'can neither boost nor drop it'],
    ['ton', [], 'can neither boost nor drop it'],
    ['ethereum', ['Boost'], 'An operator can boost it.'],
  ] as const)(
    'offers on a stuck %s lane only what its backend can do',
    async ([chain, offered, advice]) => {
      const { id, lane } = await stickOn(chain);
      const page = await site.open('operator', `lanes?lane=${lane}`);
      await see(page, advice);
      expect(await page.getByRole('button', { name: /Boost|Drop/ }).allInnerTexts()).toEqual(
        offered,
      );
      for (const action of ['boost', 'drop'] as const) {
        const { response } = await site.api
          .as('operator')
          .POST(`/v1/withdrawals/{id}/${action}`, at(id));
        const shown = offered.some((label) => label.toLowerCase() === action);
        expect(response.status, action).toBe(shown ? 202 : 409);
      }
      local(chain).hold(false);
      expect((await site.api.ended(id)).outcome).toBe('paid');
    },
  );

  test.for([
    ['solana', (chain: LocalChain) => (chain as LocalSolana).advance(200)],
    ['sui', (chain: LocalChain) => (chain as LocalSui).endEpoch()],
  ] as const)(
    'keeps a %s lane in trouble through expiries, until a payment lands',
    async ([chain, expire]) => {
      const { id, lane: laneId } = await stickOn(chain);
      // So that it is seen with nothing in flight.
      const lift = await site.freeze({ userId: 'alice' });
      expire(local(chain));
      const stalled = await eventually(
        () => site.api.lane(laneId as string),
        ({ inFlight }) => inFlight === 0,
      );
      expect(stalled).toMatchObject({
        health: 'STUCK',
        pausedBy: [],
        stalledSince: expect.any(String),
      });
      const headers = { authorization: `Bearer ${keyOf('viewer')}` };
      await eventually(
        async () => (await fetch(`${site.url}/metrics`, { headers })).text(),
        (metrics) => metrics.includes(`sluice_lane_stalled{chain="${chain}",lane="${laneId}"} 1`),
      );
      const page = await site.open('viewer');
      await see(page, `${laneId} is stuck`);
      await see(page, 'nothing has landed since');
      await page.getByRole('row', { name: new RegExp(`^${chain} .*1 of 2 working`) }).waitFor();

      local(chain).hold(false);
      await lift();
      await gone(page, `${laneId} is stuck`);
      expect((await site.api.ended(id)).outcome).toBe('paid');
      expect((await site.api.lane(laneId as string)).stalledSince).toBeNull();
    },
  );

  test("shows a withdrawal's batch, and finds TON's by its hash in base64", async () => {
    const lift = await site.freeze({ chain: 'ton' });
    const [first] = [await withdrawOn('ton'), await withdrawOn('ton')];
    await lift();
    await site.api.drained();
    const { txHash } = await success(
      site.api.as('viewer').GET('/v1/withdrawals/{id}', at(first.id)),
    );
    const page = await site.open('viewer', `withdrawals/${first.id}`);
    await fact(page, 'Batch').getByText('Payment 1 of 2').click();
    await eventually(async () => (await page.locator('tbody tr').count()) === 2);
    await search(page, Buffer.from(txHash as string, 'hex').toString('base64url'));
    expect(await region(page, 'Withdrawals').locator('tbody tr').count()).toBe(2);
  });
});
