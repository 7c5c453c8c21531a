import { solana } from '../../src/chains/solana/plugin.ts';
import { startSolana } from '../../src/sandbox/solana/index.ts';
import { conformance, conformanceOnSuppliedNode, selfManaged } from './suite.ts';

const options = { units: { coin: 1_000_000n, token: 10_000n }, keepsReference: true };

conformance('Solana', async () => selfManaged(solana, await startSolana({ blockMs: 20 }), options));

conformanceOnSuppliedNode(solana, options);
