import { expect, onTestFinished, test } from 'vitest';
import { evm as evmFamily } from '../../../src/chains/evm/plugin.ts';
import { solana } from '../../../src/chains/solana/plugin.ts';
import { startBitgo } from '../../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../../src/sandbox/evm/index.ts';
import type { LocalChain } from '../../../src/sandbox/local-chain.ts';
import { startSolana } from '../../../src/sandbox/solana/index.ts';
import { startSui } from '../../../src/sandbox/sui/index.ts';
import { TIMEOUT_MS } from '../../deposits/scene.ts';
import {
  collectsCleanMoney,
  loseReplyTo,
  startCollecting,
  startDepositing,
  survivesRestore,
  until,
} from '../collecting.ts';
import { opener, simulated } from './setup.ts';

const options = { timeout: TIMEOUT_MS };

async function custodyOn(local: LocalChain, walletOptions = {}) {
  const standIn = await startBitgo();
  onTestFinished(() => local.close());
  onTestFinished(() => standIn.close());
  const wallet = await standIn.mpc.createWallet(local, walletOptions);
  return { standIn, wallet, chain: standIn.withRefs(local.config, wallet) };
}

const CHAINS: [string, () => Promise<LocalChain>][] = [['solana', startSolana]];
// ECDSA keys and signatures take many seconds.
if (process.env.SLUICE_FULL) CHAINS.push(['evm', () => startEvm({ blockMs: 100 })]);

test.each(CHAINS)(
  'on %s clean money is consolidated, and tainted money stays',
  options,
  async (_, start) => {
    const local = await start();
    await collectsCleanMoney(local, await custodyOn(local), /\/(send|signatureshares)$/);
  },
);

test(
  'a restore or a lost reply changes no address, and collects nothing twice',
  options,
  async () => {
    const local = await startSui();
    const custody = await custodyOn(local, { version: 'MPCv2' });
    await survivesRestore(local, custody, /\/address$/);
    expect(custody.standIn.mpc.wallets.get(custody.wallet.ref).receiveAddresses).toHaveLength(2);
  },
);

test(
  'a consolidation that would take later money, or from elsewhere, is not signed',
  options,
  async () => {
    const local = await startSolana();
    const custody = await custodyOn(local);
    const { mpc } = custody.standIn;
    const site = await startDepositing(local, custody);
    const [bob, carol] = [await site.addressOf('bob'), await site.addressOf('carol')];

    // An approval builds it again, with all that is there by then.
    mpc.requests.policy = () => 'approval';
    await site.deposit(site.honest, bob, 3n, 'SOL');
    const late = await until(async () => mpc.requests.all[0]);
    await site.deposit(site.tainted, bob, 1n, 'SOL');
    await mpc.resolve(late, 'approved');
    await until(async () => late.state === 'canceled');
    expect(late.cancelReason).toContain('wrong amount');

    mpc.requests.policy = () => 'allow';
    mpc.requests.tamper = (order, occasion) =>
      occasion === 'preview' ? order : { ...order, from: bob };
    await site.deposit(site.honest, carol, 5n, 'SOL');
    await until(async () =>
      mpc.requests.all.some((one) => one.cancelReason?.includes('wrong source')),
    );
    mpc.requests.tamper = (order) => order;
    await site.holds(custody.wallet.address, 104n, 'SOL');
    expect(await local.balanceOf(bob, 'SOL')).toBe(4n * site.unitOf('SOL'));
  },
);

test(
  "a Bitcoin address is the wallet's own, and is found again by its label",
  options,
  async () => {
    const standIn = await startBitgo();
    onTestFinished(() => standIn.close());
    const { network, newAddress, config } = simulated(standIn, 'bitcoin');
    const wallet = await standIn.createWallet({ network });
    const site = await startCollecting({
      standIn,
      wallet,
      chain: standIn.withRefs(config, network),
    });
    loseReplyTo(standIn.faults, /\/address$/);
    expect((await site.ask('bob')).response.status).toBe(503);
    const bob = await site.addressOf('bob');
    expect(standIn.enterprise.wallets.get(wallet.ref).receiveAddresses).toMatchObject([
      { address: bob },
    ]);

    network.deposit({
      from: newAddress(),
      to: bob,
      coin: network.coin,
      units: 10n ** 8n,
      memo: null,
    });
    await until(async () => (await site.api().balance('bob', 'BTC')).available === '1');
    expect(await site.holdings(bob)).toEqual([]);

    // BitGo lists a payment within the wallet as no deposit.
    network.deposit({
      from: newAddress(),
      to: wallet.address,
      coin: network.coin,
      units: 10n ** 8n,
      memo: null,
    });
    const destination = { address: await site.addressOf('carol') };
    await site
      .api()
      .withdraw({ userId: 'bob', chain: 'local', asset: 'BTC', amount: '0.4', destination });
    await until(async () => (await site.api().balance('carol', 'BTC')).available === '0.4');
  },
);

test('a wallet whose sweeps Sluice cannot hold back gives out no address', options, async () => {
  const evm = await startEvm();
  const standIn = await startBitgo({ evm });
  onTestFinished(() => evm.close());
  onTestFinished(() => standIn.close());
  const forwarding = await standIn.createWallet({ type: 'custodial' });
  const custodial = await custodyOn(await startSolana(), { type: 'custodial' });
  for (const [open, wallet, cause] of [
    [
      opener(standIn, evmFamily, standIn.withRefs(evm.config), forwarding),
      forwarding,
      'forwarders',
    ],
    [
      opener(custodial.standIn, solana, custodial.chain, custodial.wallet),
      custodial.wallet,
      'hot MPC',
    ],
  ] as const) {
    const { provider, chain, sender } = await open();
    const collector = provider.openCollector(chain, {
      ref: wallet.ref,
      address: sender.address,
      options: {},
    });
    expect((await collector.obstacle()).message).toContain(cause);
  }
});
