import { type Schemas, unwrap } from '../../client/client.ts';
import { formatAmount, fromUnits, parseAmount, sum } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { Sandbox } from './sandbox.ts';
import { decimalsOn } from './world.ts';

/** One quantity, by the chain and by the ledger. */
export interface Comparison {
  subject: string;
  chain: string;
  ledger: string;
}

/**
 * Notes what the EVM wallets hold now. The function it returns compares what has moved since then on
 * chain with what the ledger says has moved. It reads one page of postings at most.
 */
export async function beginAudit(sandbox: Sandbox): Promise<() => Promise<Comparison[]>> {
  const { client, evm } = sandbox;
  const onChain = async (address: string, asset: string): Promise<bigint> =>
    fromUnits(await evm.balanceOf(address, asset), decimalsOn(evm, asset));
  const { data: lanes } = await unwrap(client.GET('/v1/lanes'));
  const wallets = await Promise.all(
    lanes.flatMap(({ id, sourceAddress: address }) =>
      [evm.token, evm.coin].map(async (asset) => {
        return { id, address, asset, before: await onChain(address, asset) };
      }),
    ),
  );

  return async () => {
    const params = { query: { limit: 1000 } };
    const { data: entries } = await unwrap(client.GET('/v1/ledger/entries', { params }));
    const { data: withdrawals } = await unwrap(client.GET('/v1/withdrawals', { params }));
    const comparisons: Comparison[] = [];
    const compare = (subject: string, chain: bigint, postings: Schemas['LedgerEntry'][]): void => {
      const ledger = sum(postings.map(amountOf));
      comparisons.push({ subject, chain: formatAmount(chain), ledger: formatAmount(ledger) });
    };

    for (const { id, requestId, asset, destination } of withdrawals.toReversed()) {
      const settled = entries.filter(({ kind, subject }) => kind === 'settle' && subject === id);
      compare(
        `${asset} received for ${requestId}`,
        await onChain(destination.address, asset),
        settled,
      );
    }
    for (const { id, address, asset, before } of wallets) {
      const spent = entries.filter((one) => one.credit === `wallet:${id}` && one.asset === asset);
      compare(`${asset} spent by ${id}`, before - (await onChain(address, asset)), spent);
    }
    return comparisons;
  };
}

function amountOf(entry: Schemas['LedgerEntry']): bigint {
  const amount = parseAmount(entry.amount);
  invariant(amount !== undefined, "a posting's amount is a decimal");
  return amount;
}
