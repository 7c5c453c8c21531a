import { setTimeout as sleep } from 'node:timers/promises';
import type { Balances } from '../../core/sender.ts';
import { coinTypeOf } from './address.ts';
import { activity } from './history.ts';
import type { Lane } from './lane.ts';
import type { Node } from './node.ts';

const PIN_TRIES = 5;
const PIN_PAUSE_MS = 100;

function readAll({ settings, account }: Lane, node: Node) {
  return Promise.all(
    [...settings.assets.values()].map(async (asset) => ({
      asset,
      ...(await node.balance(account.address, coinTypeOf(asset))),
    })),
  );
}

export async function spendableBalances(lane: Lane): Promise<Balances> {
  const read = await lane.network.read((node) => readAll(lane, node));
  const units = read.map(({ asset, total, loose }): [string, bigint] => [
    asset.symbol,
    // Redeeming an address balance takes a gas coin, so SUI with no coin at all is out of reach.
    asset.contract === null && total === loose ? 0n : total,
  ]);
  return { units: new Map(units), height: Math.min(...read.map(({ at }) => at.height)) };
}

/**
 * A node gives only its latest balances. They hold at an earlier checkpoint if nothing has touched
 * the wallet since, which is soon so, because the lane sends nothing during this call.
 */
export async function finalBalances(lane: Lane): Promise<Balances> {
  for (let tries = 1; ; tries += 1) {
    const balances = await lane.network.read((node) => pin(lane, node));
    if (balances.height !== null || tries === PIN_TRIES) return balances;
    await sleep(PIN_PAUSE_MS);
  }
}

async function pin(lane: Lane, node: Node): Promise<Balances> {
  const { height } = await node.info();
  const read = await readAll(lane, node);
  const { transactions, through } = await activity(node, lane.account.address, height);
  const pinned =
    read.every(({ at }) => at.height >= height && at.height <= through) &&
    transactions.every(({ checkpoint }) => checkpoint === height);
  const units = new Map(read.map(({ asset, total }) => [asset.symbol, total]));
  return { units, height: pinned ? height : null };
}
