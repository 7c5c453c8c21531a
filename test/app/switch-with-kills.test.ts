import { describe, expect, onTestFinished, test } from 'vitest';
import { startBitgo } from '../../src/sandbox/bitgo/index.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { Faults, LocalRequest } from '../../src/sandbox/faults.ts';
import { startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { Customer } from './site.ts';

const FULL = Boolean(process.env.SLUICE_FULL);
const TIMEOUT_MS = FULL ? 900_000 : 180_000;
const KILLS_PER_BACKEND = FULL ? 3 : 1;
/** On each chain: this many before each kill, as many as it nears, and one as it strikes. */
const BURST = FULL ? 8 : 2;

const BACKENDS = ['self', 'fireblocks', 'bitgo'] as const;
type Backend = (typeof BACKENDS)[number];

const FAMILIES = {
  evm: () => startEvm({ blockMs: 100 }),
  solana: () => startSolana({ finalityBlocks: 2 }),
  ton: () => startTon(),
  sui: () => startSui(),
};

/** One chain with a funded wallet at each backend, and a user of its own. */
async function openChain(id: string, local: LocalChain, { fireblocks, bitgo }) {
  const self = await local.newWallet();
  const vault = await fireblocks.createVault(local);
  // An ECDSA key's shares take seconds to make and to sign with, so CI leaves those to BitGo.
  const types = FULL ? ['hot', 'custodial'] : [id === 'evm' ? 'custodial' : 'hot'];
  const mpc = [];
  for (const type of types) mpc.push(await bitgo.mpc.createWallet(local, { type }));
  const atBitgo = id === 'evm' ? [...mpc, await bitgo.createWallet()] : mpc;

  const customer = new Customer(local, id, `user-on-${id}`);
  for (const { address } of [self, vault, ...atBitgo]) await customer.fund(address);
  const wallets = {
    self: { signer: { type: 'key', key: self.key } },
    vault: vault.config,
    ...Object.fromEntries(atBitgo.map(({ config }, place) => [`bitgo-${place}`, config])),
  };
  const section = bitgo.withRefs(fireblocks.chainConfig(local, local.config), mpc[0]);
  const carries: Record<Backend, (faults: Faults, request: LocalRequest) => boolean> = {
    self: (faults) => faults === local.faults,
    fireblocks: (_, { body }) => JSON.parse(`${body}`).source?.id === vault.ref,
    bitgo: (_, { path }) => atBitgo.some(({ ref }) => path.includes(ref)),
  };
  return { id, local, customer, carries, section: { ...section, wallets } };
}

describe.skipIf(!needPostgres('switching backends with kills'))('under traffic, with kills', () => {
  test('each family moves from self to Fireblocks to BitGo, and pays every withdrawal once', {
    timeout: 4 * TIMEOUT_MS,
  }, async () => {
    const database = await createDatabase('postgres');
    onTestFinished(database.remove);
    const locals = await Promise.all(Object.values(FAMILIES).map((start) => start()));
    for (const local of locals) onTestFinished(() => local.close());
    const [fireblocks, bitgo] = await Promise.all([
      startFireblocks(),
      startBitgo({ evm: locals[0] }),
    ]);
    for (const standIn of [fireblocks, bitgo]) onTestFinished(() => standIn.close());
    const chains = await Promise.all(
      Object.keys(FAMILIES).map((id, place) => openChain(id, locals[place], { fireblocks, bitgo })),
    );
    const customers = chains.map(({ customer }) => customer);
    const waysTo = {
      self: locals.map(({ faults }) => faults),
      fireblocks: [fireblocks.faults],
      bitgo: [bitgo.faults],
    };

    const log: string[] = [];
    async function start(backend: Backend) {
      const timing = { pollInterval: '200ms', reconcileInterval: '5s', stuckAfter: '10m' };
      const sections = chains.map(({ id, section }) => [id, { ...section, ...timing, backend }]);
      const settings = {
        database: database.setting,
        lease: '3s',
        providers: { fireblocks: fireblocks.config, bitgo: bitgo.config },
        chains: Object.fromEntries(sections),
      };
      const started = await spawnGateway(settings, [], log);
      for (const customer of customers) customer.api = started.api;
      return started;
    }
    let gateway = await start('self');
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail') console.error(log.slice(-40).join('\n'));
      await gateway.kill();
    });
    for (const customer of customers) await customer.join(gateway.api);

    const orderOnEach = (count: number) =>
      Promise.all(customers.map((one) => one.orderMany(count)));

    /** A chain's first send takes effect unanswered, and its later ones are lost. */
    function interruptSends(backend: Backend) {
      const interrupted = new Set<string>();
      for (const faults of waysTo[backend]) {
        faults.choose = (call, request) => {
          const chain =
            call === 'send' && chains.find((one) => one.carries[backend](faults, request));
          if (!chain) return undefined;
          if (interrupted.has(chain.id)) return { kind: 'lose-request' };
          interrupted.add(chain.id);
          return { kind: 'delay-reply', ms: 20_000 };
        };
      }
      return eventually(
        () => [...interrupted],
        ({ length }) => length === chains.length,
        TIMEOUT_MS,
      );
    }

    const rounds = BACKENDS.flatMap((backend) => Array(KILLS_PER_BACKEND).fill(backend));
    for (const [round, backend] of rounds.entries()) {
      // What the last kill cut off is still being finished beside these.
      const firsts = (await orderOnEach(BURST)).map(([first]) => first);
      for (const { id } of firsts) {
        const read = () => gateway.api.withdrawal(id);
        const paid = await eventually(read, ({ outcome }) => outcome !== 'pending', TIMEOUT_MS);
        expect(paid).toMatchObject({ status: 'FINALIZED', backend });
      }

      await Promise.all([interruptSends(backend), orderOnEach(BURST)]);
      const cutOff = orderOnEach(1);
      await gateway.kill();
      for (const faults of waysTo[backend]) faults.heal();
      gateway = await start(rounds[round + 1] ?? backend);
      await cutOff;
    }
    await gateway.api.drained(TIMEOUT_MS);

    for (const customer of customers) {
      const statuses = (await customer.withdrawals()).map(({ status }) => status);
      expect(statuses).toEqual(Array(rounds.length * (2 * BURST + 1)).fill('FINALIZED'));
      await customer.expectBooksToMatchChain();
    }
    const statuses = (await gateway.api.events()).map(({ data }) => data.status);
    expect(statuses).not.toContain('NEEDS_REVIEW');
  });
});
