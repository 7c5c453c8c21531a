import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { depositAddress, factoryOf } from '../../../src/chains/evm/contracts/factory.ts';
import { PAYER } from '../../../src/chains/evm/contracts/payer.ts';

test('the shipped bytecode is what its source compiles to', async () => {
  const check = promisify(execFile)('node', ['--import', 'tsx', 'scripts/contracts.ts', '--check']);
  await expect(check).resolves.toMatchObject({ stderr: '' });
}, 120_000);

// Users hold these addresses, and wallets have given allowances. No release may move them.
test('the addresses never change', () => {
  const factory = factoryOf(`0x${'11'.repeat(20)}`, `0x${'22'.repeat(20)}`).address;
  expect([PAYER.address, factory, depositAddress(factory, '33'.repeat(32))]).toMatchInlineSnapshot(`
    [
      "0xdc8d7c33bff48884614920a3802649bae7338bb7",
      "0x529b58b002eeff6c6499c9d0effcfbee14e2a071",
      "0x5AA83eE48669c9A35B4a6D0852ee61081Fef709D",
    ]
  `);
});
