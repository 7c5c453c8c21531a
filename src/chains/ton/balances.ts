import type { Asset } from '../../core/payment.ts';
import type { Balances } from '../../core/sender.ts';
import { baseFee, typicalMessageFee } from './batch.ts';
import { jettonsAmong } from './jettons.ts';
import type { Lane } from './lane.ts';
import type { Account } from './queries.ts';

/** Endpoints show only what the masterchain has committed, so what is spendable is also final. */
export async function balances(lane: Lane, { balance, height }: Account): Promise<Balances> {
  const { settings, jettons, wallet, prices } = lane;
  const { proved, faults } = await jettons.proofs.sorted();
  const held = jettonsAmong(proved).map(
    async ({ symbol, contract }) =>
      [symbol, await jettons.balanceOf(contract, wallet.address, height)] as const,
  );
  const units = new Map([[settings.coin.symbol, balance], ...(await Promise.all(held))]);
  return { units, height, faults, maxRent: (await prices.current()).yearlyRent };
}

export async function quote(lane: Lane, asset: Asset, isDeployed: boolean): Promise<bigint> {
  const prices = await lane.prices.current();
  const attached = asset.contract === null ? 0n : lane.options.jettonGas;
  return baseFee(prices, !isDeployed) + typicalMessageFee(prices) + attached;
}
