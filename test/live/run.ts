import { openBackends } from '../../src/app/backends.ts';
import { startGateway } from '../../src/app/gateway.ts';
import { createClient, type SluiceClient, unwrap } from '../../src/client/index.ts';
import { ConfigError } from '../../src/config/index.ts';
import { formatUnits, parseUnits } from '../../src/core/amount.ts';
import type { Runtime } from '../../src/core/runtime.ts';
import { loadLiveConfig } from './config.ts';
import { LiveLane } from './lane.ts';
import { recipientOn } from './recipient.ts';
import { type Announce, deposit, depositAtProvider, pay, type Result, replace } from './steps.ts';
import { risksOf } from './test-networks.ts';

export interface Verdict {
  subject: string;
  step: string;
  verdict: Result[0] | 'FAIL';
  detail: string;
}

export interface LiveRun {
  file: string;
  /** A folder for an embedded database that is used once. */
  database: string;
  runtime: Runtime;
  /** For each wait. */
  patienceMs: number;
  onStart(lane: string, step: string, address: string): unknown;
  onVerdict(verdict: Verdict): void;
}

/** Throws a `ConfigError`, before it reaches anything, unless all of the config is for tests. */
export async function runLive(run: LiveRun): Promise<void> {
  const { config, options, key } = await loadLiveConfig(run.file, run.database);
  const { chains } = await openBackends(config, run.runtime, { keys: false });
  const risks = await risksOf(config, chains.values());
  if (risks.length > 0) {
    const faults = risks.map((risk) => ({ line: null, path: [], message: `refused: ${risk}` }));
    throw new ConfigError(run.file, faults);
  }

  // These senders only read. The gateway opens its own.
  const { wallets } = await openBackends(config, run.runtime, { keys: true });
  const gateway = await startGateway(config, run.runtime);
  const client = createClient({ url: gateway.url, key });
  try {
    const lanes = config.chains.flatMap(({ settings: { id }, plugin }) => {
      const takers = wallets.filter(({ chain, weight }) => chain.settings.id === id && weight > 0);
      const turnOf = turns(
        client,
        takers.map(({ name }) => `${id}:${name}`),
      );
      return takers.map((wallet) => {
        const context = { client, options: options[id] ?? {}, patienceMs: run.patienceMs };
        const newRecipient = () => recipientOn(wallet.chain, plugin, context.options);
        return new LiveLane(wallet, {
          ...context,
          newRecipient,
          alone: turnOf(`${id}:${wallet.name}`),
        });
      });
    });
    if (lanes.length === 0) throw config.errorAt(['chains'], 'has no wallet with a weight above 0');
    await Promise.all(lanes.map((lane) => exercise(run, lane)));
    await judge(run, 'gateway', 'reconcile', async () => {
      const { ok, findings } = await unwrap(client.POST('/v1/reconciliations'));
      if (!ok)
        throw new Error(findings.map(({ code, message }) => `${code}: ${message}`).join('; '));
      return ['PASS', 'the books agree with every wallet'];
    });
  } finally {
    await gateway.stop();
  }
}

async function exercise(run: LiveRun, lane: LiveLane) {
  const { sender, chain, backend } = lane.wallet;
  const assets = [...chain.settings.assets.values()];
  const step = (name: string, work: (announce: Announce) => Promise<Result>) =>
    judge(run, lane.id, name, () => work((address) => run.onStart(lane.id, name, address)));

  let held: ReadonlyMap<string, bigint>;
  const holds = (asset) =>
    held.get(asset.symbol) >= parseUnits(lane.amountOf(asset), asset.decimals);
  const usable = await step('check', async () => {
    await sender.check();
    held = (await sender.balances('spendable')).units;
    const each = assets.map(
      ({ symbol, decimals }) => `${formatUnits(held.get(symbol), decimals)} ${symbol}`,
    );
    const detail = `${sender.address} has ${each.join(', ')}`;
    const faults = (await sender.setupFaults?.()) ?? [];
    if (faults.length > 0) throw new Error(faults.join('; '));
    if (!holds(chain.settings.coin)) throw new Error(`${detail}. Fund it first`);
    return ['PASS', detail];
  });
  if (!usable) return;
  const token = assets.find((asset) => asset.contract !== null && holds(asset));

  await Promise.all([
    ...assets.map((asset) =>
      step(`pay ${asset.symbol}`, async (announce) =>
        holds(asset) ? pay(lane, asset, announce) : ['UNPROVEN', 'the wallet holds too little'],
      ),
    ),
    step('boost', (announce) => replace(lane, 'boost', announce)),
    step('drop', (announce) => replace(lane, 'drop', announce)),
    step('deposit', (announce) => deposit(lane, token ?? chain.settings.coin, announce)),
  ]);
  if (backend === 'self') return;
  await step('outside deposit', (announce) => depositAtProvider(lane, announce));
}

async function judge(run: LiveRun, subject: string, step: string, work: () => Promise<Result>) {
  const [verdict, detail] = await work().catch((error: Error) => ['FAIL', error.message] as const);
  run.onVerdict({ subject, step, verdict, detail });
  return verdict !== 'FAIL';
}

/** The router chooses among a chain's lanes, so each takes its turn while the others are paused. */
function turns(client: SluiceClient, lanes: string[]) {
  const set = (id: string, action: 'pause' | 'resume') =>
    unwrap(client.POST(`/v1/lanes/{id}/${action}`, { params: { path: { id } }, body: {} }));
  let queue: Promise<unknown> = Promise.resolve();
  return (lane: string) =>
    <Value>(work: () => Promise<Value>): Promise<Value> => {
      const turn = queue.then(async () => {
        for (const other of lanes) if (other !== lane) await set(other, 'pause');
        await set(lane, 'resume');
        return work();
      });
      queue = turn.catch(() => {});
      return turn;
    };
}
