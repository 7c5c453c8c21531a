import { setTimeout as sleep } from 'node:timers/promises';
import type { Asset } from '../../core/payment.ts';
import type { Balances } from '../../core/sender.ts';
import { coinTypeOf } from './address.ts';
import { activity } from './history.ts';
import type { Lane } from './lane.ts';
import type { Rpc } from './rpc.ts';

const PIN_TRIES = 5;
const PIN_PAUSE_MS = 100;

function readAll({ wallet }: Lane, rpc: Rpc, assets: readonly Asset[]) {
  return Promise.all(
    assets.map(async (asset) => ({
      asset,
      ...(await rpc.balance(wallet.address, coinTypeOf(asset))),
    })),
  );
}

export async function spendableBalances(lane: Lane): Promise<Balances> {
  const { proved, faults } = await lane.tokens.sorted();
  const read = await lane.nodes.read((rpc) => readAll(lane, rpc, proved));
  const units = read.map(({ asset, total, addressBalance }): [string, bigint] => [
    asset.symbol,
    // Redeeming an address balance takes a gas coin, so SUI with no coin at all is out of reach.
    asset.contract === null && total === addressBalance ? 0n : total,
  ]);
  return { units: new Map(units), height: Math.min(...read.map(({ at }) => at.height)), faults };
}

/**
 * A node gives only its latest balances. They hold at an earlier checkpoint if nothing has touched
 * the wallet since, which is soon so, because the lane sends nothing during this call.
 */
export async function finalBalances(lane: Lane): Promise<Balances> {
  const { proved, faults } = await lane.tokens.sorted();
  for (let tries = 1; ; tries += 1) {
    const balances = await lane.nodes.read((rpc) => pin(lane, rpc, proved));
    if (balances.height !== null || tries === PIN_TRIES) return { faults, ...balances };
    await sleep(PIN_PAUSE_MS);
  }
}

async function pin(lane: Lane, rpc: Rpc, assets: readonly Asset[]): Promise<Balances> {
  const { height } = await rpc.info();
  const read = await readAll(lane, rpc, assets);
  const { transactions, through } = await activity(rpc, lane.wallet.address, height);
  const pinned =
    read.every(({ at }) => at.height >= height && at.height <= through) &&
    transactions.every(({ checkpoint }) => checkpoint === height);
  const units = new Map(read.map(({ asset, total }) => [asset.symbol, total]));
  return { units, height: pinned ? height : null };
}
