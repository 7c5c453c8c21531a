import { xrp } from '../../src/chains/provider-only/plugin.ts';
import { LocalLedger, startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { harnessOf } from '../fireblocks/setup.ts';
import { conformance } from './suite.ts';

const skip = {
  'an evicted transaction is still paid once':
    'rebroadcasting is the work of Fireblocks, which the stand-in does only on EVM',
};

conformance(
  'Fireblocks on a chain that Sluice cannot read',
  async () => {
    const [local, units] = [new LocalLedger('xrp'), { coin: 2_000_000n, token: 1_500_000n }];
    return harnessOf({ standIn: await startFireblocks(), family: xrp, local, units });
  },
  { skip },
);
