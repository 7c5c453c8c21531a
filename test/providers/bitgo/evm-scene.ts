import { afterAll, afterEach, expect } from 'vitest';
import { Quirks } from '../../../src/sandbox/bitgo/quirks.ts';
import { GWEI } from '../../../src/sandbox/evm/index.ts';
import { drive, startOnEvm, UNITS } from './setup.ts';

/** One chain and stand-in for a whole file, put back as they were after each test. */
export async function shareEvm() {
  const world = await startOnEvm();
  afterEach(async () => {
    const { bitgo, local } = world;
    bitgo.faults.heal();
    bitgo.routes.tamper = (build) => build;
    Object.assign(bitgo.enterprise, {
      policy: () => 'allow',
      custodianSigns: true,
      feeChangeAfterMs: 0,
    });
    Object.assign(bitgo.enterprise.quirks, new Quirks());
    local.hold(false);
    local.node.fees = { baseFee: GWEI, tip: GWEI };
  });
  afterAll(() => world.close());

  async function lane(type = 'hot', quirks = {}, changes = {}) {
    const { bitgo, local } = world;
    Object.assign(bitgo.enterprise.quirks, quirks);
    const wallet = await world.newWallet(type, changes);
    const driver = await drive(wallet);
    const pay = (kind = 'coin') =>
      driver.pay({ to: local.newAddress(), symbol: local[kind], units: UNITS[kind] });
    const received = ({ payment }) =>
      local.balanceOf(payment.destination.address, payment.asset.symbol);
    return {
      wallet,
      driver,
      pay,
      received,
      transfers: () =>
        bitgo.enterprise.transfers.filter(
          (one) => one.wallet.id === wallet.ref && one.type === 'send',
        ),
      async reach(progress, kind = 'coin') {
        const withdrawal = pay(kind);
        const slot = await driver.stage(withdrawal);
        await driver.run(() => slot.seen?.progress === progress);
        return { withdrawal, slot };
      },
      async expectPaidOnce(...withdrawals) {
        await driver.settle();
        for (const withdrawal of withdrawals) {
          expect(withdrawal.outcome).toBe('paid');
          expect(await received(withdrawal)).toBe(withdrawal.payment.units);
        }
      },
    };
  }

  return { world, lane };
}
