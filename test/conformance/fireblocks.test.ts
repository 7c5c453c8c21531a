import { evm } from '../../src/chains/evm/plugin.ts';
import { xrp } from '../../src/chains/provider-only/plugin.ts';
import { solana } from '../../src/chains/solana/plugin.ts';
import { sui } from '../../src/chains/sui/plugin.ts';
import { ton } from '../../src/chains/ton/plugin.ts';
import { startEvm } from '../../src/sandbox/evm/index.ts';
import { CONTRARY, LocalLedger, startFireblocks } from '../../src/sandbox/fireblocks/index.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { startSui } from '../../src/sandbox/sui/index.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { harnessOf } from '../providers/fireblocks/setup.ts';
import { LONG } from '../support/long.ts';
import { conformance } from './suite.ts';

const anvil = () => startEvm({ blockMs: 40 });
const backends = [
  { name: 'EVM', family: evm, start: anvil, coin: 10n ** 15n },
  { name: 'EVM, contrary', family: evm, start: anvil, coin: 10n ** 15n, quirks: CONTRARY },
  { name: 'Solana', family: solana, start: () => startSolana({ blockMs: 20 }), coin: 10n ** 7n },
  { name: 'TON', family: ton, start: () => startTon({ blockMs: 20 }), coin: 10n ** 8n },
  { name: 'Sui', family: sui, start: () => startSui({ checkpointMs: 20 }), coin: 10n ** 8n },
  { name: 'XRP, which Sluice cannot read', family: xrp, start: async () => new LocalLedger('xrp') },
];

const noRebroadcast = {
  'an evicted transaction is still paid once':
    'rebroadcasting is the work of Fireblocks, which the stand-in does only on EVM',
};

for (const { name, family, start, coin = 2_000_000n, quirks } of backends) {
  if (!LONG && family !== evm && family !== xrp) continue;
  conformance(
    `Fireblocks on ${name}`,
    async () => {
      const [standIn, local] = await Promise.all([startFireblocks({ quirks }), start()]);
      return harnessOf({ standIn, family, local, units: { coin, token: 1_500_000n } });
    },
    { skip: family === evm ? {} : noRebroadcast },
  );
}
