import { evm } from '../../src/chains/evm/plugin.ts';
import { type EvmOptions, startEvm } from '../../src/sandbox/evm/index.ts';
import { conformance, conformanceOnSuppliedNode, type Harness, selfManaged } from './suite.ts';

const units = { coin: 10n ** 15n, token: 1_000_000n };

async function start(options: EvmOptions): Promise<Harness> {
  const local = await startEvm({ blockMs: 30, ...options });
  const harness = selfManaged(evm, local, { units });
  return {
    ...harness,
    // While it is pending only its nonce can be known, which history reports under another id.
    async newWallet() {
      const wallet = await harness.newWallet();
      const payOutside: typeof wallet.payOutside = async (payment) => {
        await wallet.payOutside?.(payment);
        await local.node.mine();
      };
      return { ...wallet, payOutside };
    },
  };
}

conformance('evm', () => start({}));
conformance('evm behind an OP Stack sequencer', () =>
  start({ mempool: 'sequencer', opStack: true }),
);
conformanceOnSuppliedNode(evm, { units: { coin: 10n ** 12n, token: 1n } });
