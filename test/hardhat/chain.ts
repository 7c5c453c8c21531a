import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTestClient, http, publicActions, walletActions } from 'viem';
import { generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from 'viem/accounts';
import { hardhat } from 'viem/chains';
import { Token } from '../../src/sandbox/evm/index.ts';
import { serveWithFaults } from '../../src/sandbox/faults.ts';
import type { LocalChain } from '../../src/sandbox/local-chain.ts';

const TOKEN = '0x5151515151515151515151515151515151515151';
const BLOCK_MS = 50;
const HOW_TO_GET = 'run `npm ci --prefix test/hardhat`, and the tests on Node 22 or later';

/** Hardhat does not run on Node 20. `.ci/run` puts a newer one in `.tools`. */
const NODE = [
  ...(Number.parseInt(process.versions.node, 10) >= 22 ? [process.execPath] : []),
  join(import.meta.dirname, '../../.tools/node24/bin/node'),
].find(existsSync);

/** As `needProgram`. */
export function needHardhat(): boolean {
  if (NODE && existsSync(join(import.meta.dirname, 'node_modules/hardhat'))) return true;
  if (process.env.SLUICE_NO_SKIP === '1') throw new Error(`Cannot test on Hardhat: ${HOW_TO_GET}`);
  process.stderr.write(`Skipped the tests on Hardhat: ${HOW_TO_GET}\n`);
  return false;
}

/** Hardhat's own node, pool and wording. Only the faults of a network stand in front of it. */
export async function startHardhat(chainType: 'l1' | 'op', hardfork: string): Promise<LocalChain> {
  const child = spawn(NODE, ['node.mjs', chainType, hardfork], {
    cwd: import.meta.dirname,
    env: { ...process.env, HARDHAT_DISABLE_TELEMETRY: 'true' },
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [port] = await Promise.race([
    once(createInterface(child.stdout), 'line'),
    exited.then(([code]) => Promise.reject(new Error(`Hardhat exited with ${code}`))),
  ]);
  const url = `http://127.0.0.1:${port}`;
  const client = createTestClient({
    chain: hardhat,
    mode: 'hardhat',
    transport: http(url, { timeout: 60_000, retryCount: 0 }),
  })
    .extend(publicActions)
    .extend(walletActions);
  const token = { address: TOKEN, abi: Token.abi } as const;
  await client.setCode({ address: TOKEN, bytecode: Token.code });
  const [faucet] = await client.getAddresses();

  const endpoint = await serveWithFaults({
    kindOf: ({ body }) => (body.includes('"eth_sendRawTransaction"') ? 'send' : 'read'),
    async answer({ body }) {
      const headers = { 'content-type': 'application/json' };
      const reply = await fetch(url, { method: 'POST', headers, body });
      return { status: reply.status, headers, body: await reply.text() };
    },
  });

  // Blocks, evictions and holds take turns, so that each acts in the order in which it was asked.
  let queue: Promise<unknown> = Promise.resolve();
  const inTurn = (work: () => Promise<unknown>) => {
    queue = queue.then(work);
    return queue;
  };
  let held = false;
  const mine = () => inTurn(async () => held || client.request({ method: 'evm_mine' }));
  const closing = new AbortController();
  const mining = (async () => {
    while (await sleep(BLOCK_MS, true, closing).catch(() => false)) await mine();
  })();

  async function transfer(account, functionName: 'mint' | 'transfer', { to, symbol, units }) {
    const hash = await (symbol === 'ETH'
      ? client.sendTransaction({ account, to, value: units })
      : client.writeContract({ ...token, account, functionName, args: [to, units] }));
    await mine();
    return hash;
  }

  return {
    config: {
      family: 'evm',
      chainId: `${hardhat.id}`,
      rpc: [endpoint.url],
      maxNetworkFee: '0.01',
      assets: { ETH: { decimals: '18' }, USDC: { decimals: '6', contract: TOKEN } },
    },
    coin: 'ETH',
    token: 'USDC',
    faults: endpoint.faults,
    async newWallet() {
      const key = generatePrivateKey();
      return { key, address: privateKeyToAddress(key) };
    },
    newAddress: () => privateKeyToAddress(generatePrivateKey()),
    fund: async (to, symbol, units) => void (await transfer(faucet, 'mint', { to, symbol, units })),
    balanceOf: (address, symbol) =>
      symbol === 'ETH'
        ? client.getBalance({ address })
        : client.readContract({ ...token, functionName: 'balanceOf', args: [address] }),
    pay: ({ key }, payment) => transfer(privateKeyToAccount(key), 'transfer', payment),
    hold(holding) {
      if (holding) held = true;
      else void inTurn(async () => (held = false));
    },
    evict: () =>
      void inTurn(async () => {
        const { transactions } = await client.getBlock({ blockTag: 'pending' });
        for (const hash of transactions) await client.dropTransaction({ hash });
      }),
    async close() {
      closing.abort();
      await Promise.all([mining, endpoint.close()]);
      child.stdin.end();
      await exited;
    },
  };
}
