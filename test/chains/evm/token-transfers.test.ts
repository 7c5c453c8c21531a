import { encodeFunctionData } from 'viem';
import { expect, test } from 'vitest';
import { withMargin } from '../../../src/chains/evm/gas.ts';
import { RepricedToken } from '../../../src/sandbox/evm/contracts.generated.ts';
import { NodeError, UpgradedToken } from '../../../src/sandbox/evm/index.ts';
import { gasUsedBy, type Scene, startScene } from './scene.ts';

const estimates = (scene: Scene) => scene.local.endpoint.calls.get('eth_estimateGas');
const paySome = (scene: Scene, count: number) =>
  Array.from({ length: count }, () => scene.pay('USDC'));

test('token transfers share one estimate, and each gets the gas that its recipient needs', async () => {
  const scene = await startScene();
  const holder = scene.local.newAddress();
  await scene.local.fund(holder, 'USDC', 1n);
  await scene.node.cheat('anvil_setCode', scene.local.tokenAddress, RepricedToken.code);
  const withdrawals = [scene.pay('USDC', holder), ...paySome(scene, 3), scene.pay('USDC', holder)];
  await scene.settle();

  expect(withdrawals.map(({ outcome }) => outcome)).toEqual(Array(5).fill('paid'));
  expect(estimates(scene)).toBe(1);
  for (const [index, { slots }] of withdrawals.entries()) {
    const alone = withMargin(BigInt(await gasUsedBy(scene.local, slots[0])));
    expect(Number(scene.local.sent[index].gas) / Number(alone)).toBeCloseTo(1, 1);
  }
});

test('one that would fail gets an estimate of its own, and the chain decides', async () => {
  const scene = await startScene();
  const { local } = scene;
  const barred = local.newAddress();
  await scene.node.cheat('anvil_setCode', local.tokenAddress, UpgradedToken.code);
  const [from] = await local.call<string[]>('eth_accounts');
  const data = encodeFunctionData({ ...UpgradedToken, functionName: 'bar', args: [barred] });
  await local.call('eth_sendTransaction', { from, to: local.tokenAddress, data });
  await scene.mine();

  const [doomed, ...others] = [scene.pay('USDC', barred), ...paySome(scene, 4)];
  await scene.submit();
  expect(estimates(scene), 'one shared, and one not').toBe(2);
  await scene.expectPaidOnce(...others);
  expect(doomed.verdict).toMatchObject({ kind: 'unpaid', cause: 'failed' });
});

test.each([
  ['refuses', () => Promise.reject(new NodeError('too many arguments, want at most 2', -32602))],
  ['ignores', async () => '0x'],
])(
  'a node that %s state overrides is asked once, and each transfer is estimated',
  async (_, reply) => {
    const scene = await startScene();
    let asked = 0;
    scene.local.endpoint.quirks.intercept = ({ method, params }, answer) => {
      if (method !== 'eth_call' || params.length < 3) return answer();
      asked += 1;
      return reply();
    };
    await scene.expectPaidOnce(...paySome(scene, 4));
    await scene.expectPaidOnce(...paySome(scene, 4));
    expect([asked, estimates(scene)]).toEqual([1, 1 + 8]);
  },
);
