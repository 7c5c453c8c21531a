import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import type { Fault, Faults } from '../../src/sandbox/faults.ts';
import { CONTRARY } from '../../src/sandbox/fireblocks/index.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';
import { bitgoOn, type Custodian, fireblocksOn } from './custodians.ts';
import { Customer, settingsFor } from './site.ts';

const FULL = Boolean(process.env.SLUICE_FULL);
const TIMEOUT_MS = FULL ? 900_000 : 120_000;

interface Stage {
  local: LocalChain;
  address: string;
  settings: object;
  /** Every way in to the backend. */
  ways: Faults[];
  /** What else goes wrong, on top of a fifth of the replies being lost. */
  also?: Fault;
  /** Ends the life of every transaction that is signed and not in a block. */
  expire?(): void;
}

async function atProvider(start: (evm) => Promise<Custodian>): Promise<Stage> {
  const local = await startEvm({ blockMs: 100 });
  onTestFinished(() => local.close());
  const custodian = await start(local);
  onTestFinished(() => custodian.standIn.close());
  return {
    local,
    address: custodian.wallet.address,
    settings: settingsFor(local, [custodian], { reconcileInterval: '2s' }),
    ways: [custodian.standIn.faults],
    also: { kind: 'refuse', status: 429 },
  };
}

async function selfManaged<Local extends LocalChain>(local: Local, expire: (local: Local) => void) {
  onTestFinished(() => local.close());
  const { address, key } = await local.newWallet();
  const wallets = { hot: { signer: { type: 'key', key } } };
  return {
    local,
    address,
    settings: settingsFor(local, [], { reconcileInterval: '2s', wallets }),
    ways: local.endpoints.map(({ faults }) => faults),
    expire: () => expire(local),
  };
}

const PROVIDERS = {
  Fireblocks: () => atProvider(fireblocksOn),
  ...(FULL && {
    'Fireblocks, contrary': () => atProvider((evm) => fireblocksOn(evm, CONTRARY)),
    'BitGo, custodial': () => atProvider((evm) => bitgoOn(evm, 'custodial')),
  }),
  BitGo: () => atProvider(bitgoOn),
};

const CHAINS = {
  Solana: async () =>
    selfManaged(await startSolana({ endpoints: 2 }), (solana) => solana.advance(200)),
  TON: async () =>
    selfManaged(await startTon({ endpoints: 2 }), (ton) => {
      ton.ledger.skewSeconds += 120;
    }),
  Sui: async () =>
    selfManaged(await startSui({ endpoints: 2, epochMs: 0 }), (sui) => sui.endEpoch()),
};

const RUNS = [
  ...Object.entries(PROVIDERS).map(([name, start]) => ({ name, start, count: FULL ? 200 : 20 })),
  ...Object.entries(CHAINS).map(([name, start]) => ({ name, start, count: FULL ? 300 : 24 })),
];

/** Seeded. `onSend` decides every send while it is set. */
function weather({ ways, also }: Stage) {
  const rolls = fc.sample(fc.noBias(fc.nat(19)), { seed: 45, numRuns: 997 });
  const state = { calls: 0, lost: 0, onSend: undefined as (() => Fault) | undefined };
  for (const faults of ways) {
    faults.choose = (call) => {
      const roll = rolls[state.calls++ % rolls.length];
      if (call === 'send' && state.onSend) return state.onSend();
      if (roll >= 4) return roll === 4 ? also : undefined;
      state.lost += 1;
      return { kind: 'lose-reply', status: roll === 0 ? 504 : undefined };
    };
  }
  return state;
}

describe.skipIf(!needPostgres('paying through faults and crashes'))(
  'through faults and two kills',
  () => {
    test.for(RUNS)(
      '$name pays $count withdrawals once each',
      { timeout: 3 * TIMEOUT_MS },
      async (run) => {
        const database = await createDatabase('postgres');
        onTestFinished(database.remove);
        const stage: Stage = await run.start();
        const { local, ways, expire } = stage;
        const customer = new Customer(local);
        await customer.fund(stage.address);
        const start = () =>
          spawnGateway({ ...stage.settings, lease: '2s', database: database.setting });
        let gateway = await start();
        onTestFinished(async ({ task }) => {
          if (task.result?.state === 'fail') console.error(gateway.log.slice(-30).join('\n'));
          await gateway.kill();
        });
        await customer.join(gateway.api);
        const storm = weather(stage);
        const paid = async () =>
          (await customer.withdrawals()).filter((one) => one.outcome === 'paid');

        const loseSends = () => {
          storm.onSend = () => ({ kind: 'lose-request' });
        };
        async function killDuringSend(kind: 'lose-request' | 'lose-reply') {
          storm.onSend = () => {
            void gateway.kill();
            return { kind };
          };
          await eventually(() => gateway.child.signalCode === 'SIGKILL', Boolean, TIMEOUT_MS);
          expire?.();
          storm.onSend = undefined;
          gateway = await start();
          customer.api = gateway.api;
        }

        // It dies with payments that are stored and have never arrived.
        loseSends();
        const first = await customer.order();
        await customer.api.until(first.id, ({ attempts }) => attempts.length > 0);
        await customer.orderMany(run.count / 2 - 1);
        await killDuringSend('lose-request');

        // It dies again in full flow, as a send takes effect.
        if (expire) local.faults.lag = 15;
        await customer.orderMany(run.count / 4);
        await eventually(paid, ({ length }) => length >= run.count / 4, TIMEOUT_MS);
        loseSends();
        await customer.orderMany(run.count / 4);
        await killDuringSend('lose-reply');
        await customer.api.drained(TIMEOUT_MS);

        for (const faults of ways) faults.heal();
        expect(await paid()).toHaveLength(run.count);
        expect(storm.lost).toBeGreaterThan(0);
        if (expire) {
          const statuses = (await customer.api.events()).map(({ data }) => data.status);
          expect(statuses, 'some expired and were signed again').toContain('FAILED_RETRYABLE');
        }
        await eventually(
          () => customer.api.reconcile(),
          ({ findings }) => findings.every(({ code }) => code !== 'lane_unreachable'),
        );
        await customer.expectBooksToMatchChain();
      },
    );
  },
);
