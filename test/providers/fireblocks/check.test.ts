import { afterAll, afterEach, expect, test } from 'vitest';
import { fireblocksOnLedger } from '../../app/custodians.ts';
import { CHAIN, check, settingsFor } from '../../app/site.ts';

const { local, custodian } = await fireblocksOnLedger('xrp');
const { standIn, wallet } = custodian;
const { workspace } = standIn;
await local.fund(wallet.address, 'XRP', 10n ** 9n);
const SOUND = { role: 'Signer', frozen: false, oneTimeAddresses: true, pageSize: 500 };
afterEach(() => Object.assign(workspace, SOUND));
afterAll(() => standIn.close());

const checkWith = (chain = {}) => check(settingsFor(local, [custodian], chain));

test.each(['Signer', 'Editor', 'Admin'])(
  'sluice check passes for a %s, and creates nothing',
  async (role) => {
    workspace.role = role;
    const before = workspace.transactions.length;
    expect(await checkWith()).toEqual([]);
    expect(workspace.transactions).toHaveLength(before);
  },
);

test.each([
  [{ role: 'Viewer' }, 'it needs the role Signer, Editor or Admin'],
  [{ role: 'Non-Signing Admin' }, 'it needs the role Signer, Editor or Admin'],
  [{ frozen: true }, 'in a workspace that is not frozen'],
  [{ frozen: true, role: 'Admin' }, 'workspace is frozen'],
  [{ oneTimeAddresses: false, role: 'Admin' }, 'does not allow one-time addresses'],
])('sluice check finds a workspace with %j', async (fault, message) => {
  Object.assign(workspace, fault);
  expect(await checkWith()).toEqual([expect.stringContaining(message)]);
});

test('sluice check finds a vault with no gas, unless it takes no work', async () => {
  const { config, ref } = await standIn.createVault(local);
  expect(await checkWith({ wallets: { empty: config } })).toEqual([
    `Vault ${ref} has 0 XRP for network fees, and one payment can take 0.006`,
  ]);
  expect(await checkWith({ wallets: { empty: { ...config, weight: '0' } } })).toEqual([]);
});

test('sluice check finds a vault whose balance is all frozen', async () => {
  const [vault, outsider] = [await standIn.createVault(local), await local.newWallet()];
  for (const { address } of [vault, outsider]) await local.fund(address, 'XRP', 10n ** 9n);
  await local.fund(outsider.address, 'USD', 5_000_000n);
  const deposit = standIn.deposit(outsider, vault, { symbol: 'USD', units: 5_000_000n });
  await expect.poll(() => deposit.status, { timeout: 60_000 }).toBe('COMPLETED');
  workspace.freeze(deposit);
  expect(await checkWith({ wallets: { other: vault.config } })).toEqual([
    `Vault ${vault.ref} has 5 USD frozen, and none available`,
  ]);
});

test("sluice check refuses an asset's UUID, and gives the id to use", async () => {
  const { assets } = settingsFor(local, [custodian]).chains[CHAIN];
  const { id, uuid } = workspace.assets.get(assets.USD.refs.fireblocks);
  const USD = { ...assets.USD, refs: { fireblocks: uuid } };
  expect(await checkWith({ assets: { ...assets, USD } })).toEqual([
    expect.stringContaining(`knows ${uuid} as ${id}`),
  ]);
});

test("sluice check finds the vault's address beyond the first page", async () => {
  workspace.pageSize = 2;
  workspace.vaults.get(wallet.ref).laterAddresses = [1, 2, 3, 4, 5].map(() => ({
    address: local.newAddress(),
  }));
  expect(await checkWith()).toEqual([]);
});
