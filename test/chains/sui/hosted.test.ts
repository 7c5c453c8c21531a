import { expect, test } from 'vitest';
import { ONE_SUI, setUp } from './scene.ts';

const INDEX = 'LedgerService/ListTransactions';

test('a host that takes five look-ups at a time pays a burst', async () => {
  const { local, driver, pay, expectPaidOnce } = await setUp();
  local.endpoints[0].quirks.batchLimit = 5;
  await expectPaidOnce(...Array.from({ length: 16 }, () => pay()));
  expect(driver.said.join()).not.toContain('endpoint_unavailable');
});

test('a payment that the best node has pruned is found in an archive that has no index', async () => {
  const { local, ledger, driver, pay, expectPaidOnce } = await setUp({ endpoints: 2 });
  const [pruned, archive] = local.endpoints;
  const withdrawal = pay();
  await driver.send([await driver.stage(withdrawal)]);
  local.endEpoch();
  pruned.quirks.prunedBelow = ledger.height;
  archive.quirks.disabled.add(INDEX);
  await driver.restart();
  await driver.observe();
  expect(withdrawal.verdict).toMatchObject({ kind: 'delivered' });
  await expectPaidOnce(withdrawal);
});

test('new coins are not lost when a pool lists them from a node that lags', async () => {
  const { local, ledger, driver, pay, expectPaidOnce } = await setUp({ sui: [100n * ONE_SUI] });
  const { height } = ledger;
  await expectPaidOnce(...Array.from({ length: 16 }, () => pay()));
  local.faults.choose = (_, { path }) => {
    local.faults.lag = path.includes('ListOwnedObjects') ? ledger.height - height : 0;
    return undefined;
  };
  const burst = Array.from({ length: 16 }, () => pay());
  expect(await driver.store()).toHaveLength(16);
  await expectPaidOnce(...burst);
  expect(ledger.equivocations).toBe(0);
});

test('nothing is signed for an epoch that another node of the pool has shown to be over', async () => {
  const { local, ledger, pay, freeze, thaw, expectPaidOnce, driver } = await setUp();
  const { height } = ledger;
  local.endEpoch();
  await expectPaidOnce(pay());
  freeze(height);
  const withdrawal = pay();
  await driver.stage(withdrawal);
  thaw();
  await expectPaidOnce(withdrawal);
  expect(withdrawal.slots).toHaveLength(1);
});

test('a send that is refused in unfamiliar words is decided by the chain all the same', async () => {
  const { local, driver, pay, expectPaidOnce } = await setUp();
  const withdrawal = pay();
  const slot = await driver.stage(withdrawal);
  local.faults.choose = (call) => (call === 'send' ? { kind: 'refuse', status: 418 } : undefined);
  expect(await driver.send([slot])).toMatchObject([{ result: 'unknown' }]);
  local.endEpoch();
  await driver.watch(() => withdrawal.verdict?.kind === 'unpaid');
  local.faults.heal();
  await expectPaidOnce(withdrawal);
});

test('check says what each endpoint lacks, and what follows', async () => {
  const { local, ledger, driver } = await setUp({ endpoints: 2 });
  const { quirks } = local.endpoints[1];
  Object.assign(quirks, { batchLimit: 10, prunedBelow: ledger.height });
  quirks.disabled.add(INDEX).add('TransactionExecutionService/SimulateTransaction');
  quirks.disabled.add('LedgerService/ListCheckpoints');
  ledger.height += 50_000;
  const probes = await driver.chain.reader.probe();
  expect(probes.slice(0, 6).map(({ result }) => result)).toEqual(Array(6).fill('ok'));
  expect(probes.slice(6).map(({ need, result, detail }) => `${need} ${result}: ${detail}`)).toEqual(
    [
      expect.stringMatching(/^state ok/),
      expect.stringMatching(/^batches warning: Refuses 50, so Sluice looks up 6 at once/),
      expect.stringMatching(/^index failure: gRPC status UNIMPLEMENTED.*no lane opens/),
      expect.stringMatching(/^simulation failure: .*signs only SUI/),
      expect.stringMatching(/^history warning: Keeps about 3 hours/),
      expect.stringMatching(/^checkpoints warning: .*cannot watch for deposits/),
    ],
  );
});
