import { success } from '../test/support/api.ts';
import { newDatabase, startSite } from './site.ts';
import { scoped } from './tools.ts';
import { expectPaidOnce, newRecipients, prepareForBatches, startTrack } from './track.ts';

/** The gas of a token payout to a new recipient, alone and in a batch of `size`. */
export function gasRun(size: number) {
  return scoped(async (defer) => {
    const track = await startTrack(defer, 1);
    await prepareForBatches(track);
    const chain = { ...track.config, batch: { size, wait: '1h' } };
    const site = await startSite(defer, await newDatabase(defer, 'postgres'), chain, 'TOKEN');

    const gasEach = async (batch: boolean) => {
      const recipients = newRecipients(size);
      const items = recipients.map((to, user) => ({ ...site.orderOf(to, user), batch }));
      await site.call('service', '/v1/withdrawals/batch', { items });
      await site.api.drained();
      await expectPaidOnce(track, recipients, 'TOKEN');
      const params = { query: { limit: size } };
      const { data } = await success(site.api.as('viewer').GET('/v1/withdrawals', { params }));
      let gas = 0;
      for (const hash of new Set(data.map(({ txHash }) => txHash))) {
        const receipt = await track.anvil.call<{ gasUsed: string }>(
          'eth_getTransactionReceipt',
          hash,
        );
        gas += Number(receipt.gasUsed);
      }
      return gas / size;
    };
    const [alone, batched] = [await gasEach(false), await gasEach(true)];
    return { alone, batched, ratio: batched / alone };
  });
}
