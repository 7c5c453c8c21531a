import * as spl from '@solana/spl-token';
import { Keypair, PublicKey } from '@solana/web3.js';
import { expect, test } from 'vitest';
import { startLane } from './scene.ts';

const { ExtensionType: Type, TOKEN_2022_PROGRAM_ID: PROGRAM } = spl;

const one = (type, initialize) => ({
  extensions: [type],
  initialize: (mint, owner) => [initialize(mint, owner)],
});
const transferFee = (points) => (mint, owner) =>
  spl.createInitializeTransferFeeConfigInstruction(mint, owner, owner, points, 1000n, PROGRAM);
const hook = (program) => (mint, owner) =>
  spl.createInitializeTransferHookInstruction(mint, owner, program, PROGRAM);
const pausable = (mint, owner) =>
  spl.createInitializePausableConfigInstruction(mint, owner, PROGRAM);

async function laneWith(mint) {
  const lane = await startLane({ mints: { TKN: mint } });
  await lane.local.fund(lane.wallet.address, 'TKN', 10n ** 9n);
  return lane;
}

test.each([
  ['Token', {}],
  ['Token-2022', { token2022: true }],
  [
    'Token-2022 with dormant extensions',
    {
      extensions: [
        Type.TransferFeeConfig,
        Type.TransferHook,
        Type.PermanentDelegate,
        Type.PausableConfig,
      ],
      initialize: (mint, owner) => [
        transferFee(0)(mint, owner),
        hook(PublicKey.default)(mint, owner),
        spl.createInitializePermanentDelegateInstruction(mint, owner, PROGRAM),
        pausable(mint, owner),
      ],
    },
  ],
])('%s opens the account once, at exactly the stated cost', async (_, mint) => {
  const { driver, pay, received } = await laneWith(mint);
  const first = pay('TKN', 7n);
  await driver.settle();
  pay('TKN', 3n, first.payment.destination.address);
  await driver.settle();
  expect(await received(first)).toBe(10n);

  const [opening, plain] = driver.slots;
  expect(opening.seen.networkFee).toBe(opening.attempts[0].maxFee);
  expect(plain.seen.networkFee).toBe(plain.attempts[0].maxFee);
  expect(plain.seen.networkFee).toBeLessThan(6000n);
  const { asset, destination } = first.payment;
  expect(await driver.sender.quote(asset)).toBe(opening.seen.networkFee);
  const query = { txHash: first.verdict.txHash, asset, recipient: destination.address };
  expect(await driver.chain.reader.receipt(query)).toMatchObject({
    networkFee: opening.seen.networkFee,
  });
});

test.each([
  ['TransferFeeConfig', transferFee(25)],
  ['TransferHook', hook(Keypair.generate().publicKey)],
  ['NonTransferable', (mint) => spl.createInitializeNonTransferableMintInstruction(mint, PROGRAM)],
  [
    'InterestBearingConfig',
    (mint, owner) => spl.createInitializeInterestBearingMintInstruction(mint, owner, 5, PROGRAM),
  ],
  [
    'ScaledUiAmountConfig',
    (mint, owner) => spl.createInitializeScaledUiAmountConfigInstruction(mint, owner, 2, PROGRAM),
  ],
])('%s is refused by name', async (name, initialize) => {
  const { refusal } = await laneWith(one(Type[name], initialize));
  expect(await refusal('TKN')).toEqual({
    retry: 'never',
    code: 'unsupported_token',
    message: expect.stringContaining(name),
  });
});

test('an account that would start frozen is refused', async () => {
  const frozen = (mint) =>
    spl.createInitializeDefaultAccountStateInstruction(mint, spl.AccountState.Frozen, PROGRAM);
  const { refusal } = await startLane({ mints: { TKN: one(Type.DefaultAccountState, frozen) } });
  expect(await refusal('TKN')).toMatchObject({ retry: 'never', code: 'destination_frozen' });
});

test('an account that requires a memo is paid only with one', async () => {
  const { local, driver, pay, received } = await laneWith({ token2022: true });
  const user = Keypair.generate();
  const to = user.publicKey.toBase58();
  await local.fund(to, 'TKN', 0n);
  const bare = pay('TKN', 5n, to);
  await driver.stage(bare);

  const account = local.faucet.tokenAccount(to, 'TKN');
  const grow = spl.createReallocateInstruction(
    account,
    local.faucet.address,
    [Type.MemoTransfer],
    user.publicKey,
  );
  const require = spl.createEnableRequiredMemoTransfersInstruction(account, user.publicKey);
  local.faucet.run([grow, require], [user]);
  const noted = pay('TKN', 9n, to, 'invoice 4');
  await driver.settle();
  expect(bare.refusals).toMatchObject([{ retry: 'never', reason: { code: 'memo_required' } }]);
  expect(await received(noted)).toBe(9n);
});

test.each([
  ['recipient', 'never', 'destination_frozen'],
  ['wallet', 'wait', 'wallet_frozen'],
  ['mint', 'wait', 'token_paused'],
])('a %s stopped after signing is judged afresh', async (who, retry, code) => {
  const { local, wallet, driver, pay, received } = await laneWith(
    one(Type.PausableConfig, pausable),
  );
  const { faucet } = local;
  const to = local.newAddress();
  await local.fund(to, 'TKN', 0n);
  const withdrawal = pay('TKN', 5n, to);
  await driver.stage(withdrawal);

  const mint = faucet.mint('TKN').address;
  const account = faucet.tokenAccount(who === 'wallet' ? wallet.address : to, 'TKN');
  faucet.run([
    who === 'mint'
      ? spl.createPauseInstruction(mint, faucet.address, [], PROGRAM)
      : spl.createFreezeAccountInstruction(account, mint, faucet.address, [], PROGRAM),
  ]);
  await driver.run(() => withdrawal.refusals.length > 0 || withdrawal.outcome !== 'pending');
  expect(withdrawal.verdict).toMatchObject({
    cause: 'lapsed',
    reason: { code: 'failed_on_chain' },
  });
  expect(withdrawal.refusals[0]).toMatchObject({ retry, reason: { code } });
  expect(await received(withdrawal)).toBe(0n);
});

test('a delivery cut short by a transfer fee goes to review', async () => {
  const { local, wallet, driver, pay } = await laneWith(
    one(Type.TransferFeeConfig, transferFee(100)),
  );
  const { payment } = pay('TKN', 1000n);
  // Sluice would refuse to sign this, so it is paid from outside and shown to the sender as its own.
  const key = await local.pay(wallet, {
    to: payment.destination.address,
    symbol: 'TKN',
    units: 1000n,
  });
  local.advance(10);
  const data = { lastValidBlockHeight: local.ledger.height, signedAt: 0 };
  const [seen] = await driver.sender.observe([{ payments: [payment], attempts: [{ key }], data }]);
  expect(seen.verdicts.get(payment.withdrawalId)).toMatchObject({
    kind: 'unclear',
    units: 990n,
    mayStillLand: false,
  });
});
