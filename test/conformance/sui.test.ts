import { sui } from '../../src/chains/sui/plugin.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { conformance, conformanceOnSuppliedNode, selfManaged } from './suite.ts';

const options = { units: { coin: 10_000_000n, token: 10_000n }, keepsReference: true };

const noMempool = 'a Sui node shows nothing until it has run; see test/chains/sui/drop.test.ts';
const skip = {
  'a drop that wins pays nobody': noMempool,
  'an original that beats its drop is delivered': noMempool,
};

conformance(
  'Sui',
  async () => {
    const local = await startSui({ checkpointMs: 20, epochMs: 0 });
    const config = { ...local.config, pollInterval: '20ms' };
    return selfManaged(sui, { ...local, config }, options);
  },
  { skip },
);

conformanceOnSuppliedNode(sui, { ...options, skip });
