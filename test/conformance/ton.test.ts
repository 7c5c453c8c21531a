import { ton } from '../../src/chains/ton/plugin.ts';
import { startTon } from '../../src/sandbox/ton/index.ts';
import { conformance, conformanceOnSuppliedNode, selfManaged } from './suite.ts';

const units = { coin: 10_000_000n, token: 1000n };

for (const version of ['v5r1', 'v4r2'] as const) {
  conformance(`ton ${version}`, async () => {
    const local = await startTon({ blockMs: 10 });
    const newWallet = () => local.newWallet(version);
    return selfManaged(ton, { ...local, newWallet }, { units, wallet: { version } });
  });
}

conformanceOnSuppliedNode(ton, { units, wallet: { version: process.env.SLUICE_TON_VERSION } });
