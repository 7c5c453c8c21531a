// Rewrites contracts.generated.ts from contracts.sol, so that the sandbox needs no compiler.
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';

interface Output {
  errors?: { severity: string; formattedMessage: string }[];
  contracts: Record<string, Record<string, Compiled>>;
}

interface Compiled {
  abi: unknown;
  evm: { deployedBytecode: { object: string } };
}

const solc: { compile(input: string): string } = createRequire(import.meta.url)('solc');
const content = readFileSync(new URL('contracts.sol', import.meta.url), 'utf8');
const input = {
  language: 'Solidity',
  sources: { source: { content } },
  settings: {
    evmVersion: 'cancun',
    optimizer: { enabled: true },
    metadata: { appendCBOR: false },
    outputSelection: { source: { '*': ['abi', 'evm.deployedBytecode.object'] } },
  },
};

const output: Output = JSON.parse(solc.compile(JSON.stringify(input)));
const error = output.errors?.find(({ severity }) => severity === 'error');
if (error) throw new Error(error.formattedMessage);

const declarations = Object.entries(output.contracts.source ?? {}).map(([name, { abi, evm }]) => {
  const contract = { abi, code: `0x${evm.deployedBytecode.object}` };
  return `export const ${name} = ${JSON.stringify(contract)} as const;\n`;
});
writeFileSync(
  new URL('contracts.generated.ts', import.meta.url),
  ['// Generated from contracts.sol by compile.ts.\n', ...declarations].join('\n'),
);
