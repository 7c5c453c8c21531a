import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { CHAIN_ID, startEvm } from '../../src/sandbox/evm/index.ts';
import { startKms } from '../../src/sandbox/kms.ts';
import { runCli } from '../support/cli.ts';
import { eventually } from '../support/eventually.ts';
import { createDatabase, spawnGateway } from '../support/gateway.ts';
import { needPostgres } from '../support/postgres.ts';

const PAGE = readFileSync(join(import.meta.dirname, '../../docs/guides/deployment.md'), 'utf8');

const skip = !needPostgres("the deployment page's steps");

test.skipIf(skip)("the deployment page's steps pay a file", { timeout: 240_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-deployment-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [evm, kms, database] = await Promise.all([
    startEvm(),
    startKms(),
    createDatabase('postgres'),
  ]);
  onTestFinished(
    async () => void (await Promise.all([evm.close(), kms.close(), database.remove()])),
  );
  const [file, payouts] = [join(folder, 'sluice.yaml'), join(folder, 'payouts.csv')];

  const [, key, ledgerKey] = /payments +(\S+)\s+ledger +(\S+)/.exec(
    (await runCli(['init', '-c', file])).out,
  );
  const variables = {
    LISTEN: '127.0.0.1:0',
    DATABASE_URL: database.setting,
    RPC_URL: evm.endpoint.url,
    USDC_CONTRACT: evm.tokenAddress,
  };
  const edits = /```yaml\n(.*?)```/s
    .exec(PAGE)[1]
    .replace(/\$\{(\w+)}/g, (_, name) => variables[name]);
  const config = { ...parse(readFileSync(file, 'utf8')), ...parse(edits) };
  expect(config.solvency).toEqual({ minimumCover: '1' });
  config.chains.sepolia.chainId = CHAIN_ID;
  for (const wallet of Object.values(config.chains.sepolia.wallets)) {
    wallet.signer = kms.createKey('secp256k1', wallet.signer.keyId).signer;
  }
  writeFileSync(file, stringify(config));

  const checked = await runCli(['check', '-c', file]);
  expect(checked).toMatchObject({ code: 0 });
  const addressOf = (name) => new RegExp(`${name}.*(0x\\w{40})`).exec(checked.out)[1];
  await evm.fund(addressOf('treasury'), 'ETH', 10n ** 18n);
  await evm.fund(addressOf('hot-1'), 'USDC', 10n ** 9n);

  const gateways = await Promise.all([spawnGateway(config), spawnGateway(config)]);
  onTestFinished(async () => void (await Promise.all(gateways.map(({ stop }) => stop()))));
  const [first, second] = gateways.map(
    ({ url }) =>
      (args) =>
        runCli(args, { env: { SLUICE_URL: url, SLUICE_KEY: key }, input: 'y\n' }),
  );
  await first(`credit payroll 1000 USDC --request-id opening --note funding --key ${ledgerKey}`);

  // The file costs more gas than one top-up brings, so the wallet runs dry on the way.
  evm.node.fees = { baseFee: 50n * 10n ** 9n, tip: 10n ** 9n };
  const recipients = Array.from({ length: 90 }, () => evm.newAddress());
  const rows = recipients.map((to, n) => `p-${n},payroll,sepolia,USDC,10,${to}`);
  writeFileSync(payouts, ['requestId,userId,chain,asset,amount,address', ...rows].join('\n'));
  expect(await first(['pay', payouts])).toMatchObject({ code: 0 });
  expect(await second(['pay', payouts])).toMatchObject({ code: 0 });

  for (const to of recipients) expect(await evm.balanceOf(to, 'USDC')).toBe(10_000_000n);
  const topUps = async () =>
    JSON.parse((await second('withdrawals --kind top_up --json')).out).data;
  await eventually(topUps, (all) => all.filter(({ outcome }) => outcome === 'paid').length > 1);
});
