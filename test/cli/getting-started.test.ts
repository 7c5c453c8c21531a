import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { anvilBinary, startAnvil } from '../../src/sandbox/evm/anvil.ts';
import { freePort } from '../support/free-port.ts';
import { CLI } from '../support/gateway.ts';

const PAGE = readFileSync(join(import.meta.dirname, '../../docs/getting-started.md'), 'utf8');
const [, ALICE] = /"destination": \{ "address": "(\w+)"/.exec(PAGE);
const [, FUNDED_KEY] = /key: "(0x\w{64})"/.exec(PAGE);
const TO = `0x${'12'.repeat(20)}`;

/** A command with a comment is repeated until its output shows that comment, as a reader would. */
function scriptOf(page: string, beforeStop: string) {
  const blocks = [...page.matchAll(/```(sh|yaml)\n(.*?)```/gs)].map(([, language, text]) =>
    language === 'yaml'
      ? `sed -i.old '/^chains:/,$d' sluice.yaml\ncat >> sluice.yaml <<'END'\n${text}END\n`
      : text,
  );
  return (
    blocks
      .join('')
      // scripts/check-package.sh installs the tarball.
      .replace(/^npm install .*/m, '')
      .replace(/^(sluice .*) # (.*)$/gm, "until $1 | grep -F '$2'; do sleep 0.5; done")
      .replace(/^kill /m, `${beforeStop}\n$&`)
  );
}

test("the first page's commands take a deposit and pay", { timeout: 240_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), 'sluice-first-'));
  const [nodePort, gatewayPort] = [await freePort(), await freePort()];
  const bin = join(folder, 'node_modules/.bin');
  mkdirSync(bin, { recursive: true });
  symlinkSync(anvilBinary(), join(bin, 'anvil'));
  const sluice = `#!/bin/sh
    [ -f sluice.yaml ] && sed -i.old s/:8080$/:${gatewayPort}/ sluice.yaml
    exec '${process.execPath}' '${CLI}' "$@"`;
  writeFileSync(join(bin, 'sluice'), sluice, { mode: 0o755 });
  const sepolia = await startAnvil(['--block-time', '1', '--slots-in-an-epoch', '1']);
  onTestFinished(() => sepolia.close());
  await sepolia.call('anvil_setChainId', 11_155_111);

  const call = { jsonrpc: '2.0', id: 1, method: 'eth_getBalance', params: [ALICE, 'latest'] };
  const readBalance = `curl -s 127.0.0.1:8545 --json '${JSON.stringify(call)}' > balance.json`;
  const script = scriptOf(PAGE, readBalance)
    .replace(/\b8545\b/g, `${nodePort}`)
    .replace(/\b8080\b/g, `${gatewayPort}`);
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    RPC_URL: sepolia.url,
    HOT_1_KEY: FUNDED_KEY,
    TO,
  };
  const shell = spawn('bash', ['-ec', script], { cwd: folder, env, detached: true });
  let output = '';
  for (const stream of [shell.stdout, shell.stderr]) stream.on('data', (more) => (output += more));
  onTestFinished(({ task }) => {
    if (task.result?.state === 'fail') console.log(output);
    // The page leaves its last gateway running.
    spawn('kill', ['-9', '--', `-${shell.pid}`]);
    rmSync(folder, { recursive: true, maxRetries: 5 });
  });

  expect(await once(shell, 'exit')).toEqual([0, null]);
  const local = JSON.parse(readFileSync(join(folder, 'balance.json'), 'utf8'));
  expect(BigInt(local.result)).toBe(25n * 10n ** 16n);
  expect(BigInt(await sepolia.call('eth_getBalance', TO, 'latest'))).toBe(10n ** 15n);
});
