import { expect, onTestFinished } from 'vitest';
import { sui } from '../../../src/chains/sui/plugin.ts';
import { type SuiOptions, startSui } from '../../../src/sandbox/sui/index.ts';
import { Driver, type Withdrawal } from '../../conformance/driver.ts';
import { openChain, signerFor } from '../../conformance/open.ts';

export const ONE_SUI = 10n ** 9n;
export const SEED = Buffer.alloc(32, 7);

interface Options extends SuiOptions {
  /** The balance of each coin that the wallet starts with. */
  sui?: bigint[];
  usdc?: bigint[];
  config?: Record<string, unknown>;
}

/** A funded wallet on a network of its own, whose epochs end only when the test says. */
export async function setUp(options: Options = {}) {
  const local = await startSui({ checkpointMs: 10, epochMs: 0, ...options });
  onTestFinished(() => local.close());
  const wallet = await local.newWallet();
  const { ledger } = local;
  ledger.mint(wallet.address, local.typeOf('SUI'), options.sui ?? [100n * ONE_SUI]);
  ledger.mint(wallet.address, local.typeOf('USDC'), options.usdc ?? [1_000_000n]);
  ledger.checkpoint();

  const config = { ...local.config, pollInterval: '10ms', ...options.config };
  const driver = await Driver.start(async () => {
    const chain = await openChain(sui, config);
    const signer = await signerFor(chain, wallet.key);
    return { chain, sender: chain.selfManaged.openSender(signer, {}, SEED) };
  });
  const received = ({ payment }: Withdrawal) =>
    local.balanceOf(payment.destination.address, payment.asset.symbol);

  return {
    local,
    ledger,
    wallet,
    driver,
    received,
    pay: (symbol = 'SUI', units = 1000n, to = local.newAddress()) =>
      driver.pay({ to, symbol, units }),
    coins: (symbol: string) => ledger.state.coins(wallet.address, local.typeOf(symbol)),
    upkeep: () => driver.slots.filter((slot) => slot.seen?.verdicts?.size === 0),
    /** Stops the first endpoint at one checkpoint. */
    freeze(height = ledger.height) {
      const get = () => ledger.height - height;
      Object.defineProperty(local.faults, 'lag', { configurable: true, get });
    },
    thaw() {
      Object.defineProperty(local.faults, 'lag', { value: 0, writable: true });
    },
    async expectPaidOnce(...withdrawals: Withdrawal[]) {
      await driver.settle();
      for (const withdrawal of withdrawals) {
        expect(withdrawal.outcome).toBe('paid');
        expect(await received(withdrawal)).toBe(withdrawal.payment.units);
      }
    },
  };
}
