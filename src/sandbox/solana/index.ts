import { EventEmitter, once } from 'node:events';
import { base58 } from '@scure/base';
import { Keypair } from '@solana/web3.js';
import { sum } from '../../core/amount.ts';
import { invariant } from '../../core/errors.ts';
import type { LocalChain } from '../local-chain.ts';
import { Faucet, TOKEN_DECIMALS } from './faucet.ts';
import { Ledger } from './ledger.ts';
import { type SolanaEndpoint, serveNode } from './server.ts';

export interface SolanaOptions {
  /** 50 by default. Solana's own is about 400. */
  blockMs?: number;
  /** How many blocks a blockhash lives. 150 by default, as on Solana. */
  blockhashBlocks?: number;
  /** How far the finalized block is behind the newest. 4 by default; Solana's own is about 32. */
  finalityBlocks?: number;
  /** How many endpoints `config` lists. `faults` belongs to the first. */
  endpoints?: number;
  /** Makes the token a Token-2022 mint. */
  token2022?: boolean;
  /** Random by default. The mints and the faucet follow from it, so a chain can be made again. */
  genesisHash?: string;
}

export interface LocalSolana extends LocalChain {
  readonly endpoints: readonly SolanaEndpoint[];
  readonly ledger: Ledger;
  readonly faucet: Faucet;
  /** Makes this many blocks at once. */
  advance(blocks: number): void;
  /** While halted, only `advance` makes blocks. */
  halt(halted: boolean): void;
}

/** The real Solana runtime behind JSON-RPC on loopback, with SOL and a token of six decimals. */
export async function startSolana(options: SolanaOptions = {}): Promise<LocalSolana> {
  const { blockMs = 50, blockhashBlocks = 150, finalityBlocks = 4, token2022 } = options;
  const ledger = new Ledger({ blockhashBlocks, finalityBlocks }, options.genesisHash);
  const faucet = new Faucet(ledger);
  const mint = faucet.addMint('USDC', { token2022 });
  const count = Math.max(1, options.endpoints ?? 1);
  const endpoints = await Promise.all(Array.from({ length: count }, () => serveNode(ledger)));
  invariant(endpoints[0], 'a local chain has an endpoint');

  const blocks = new EventEmitter().setMaxListeners(0);
  const advance = (count: number) => {
    for (let made = 0; made < count; made += 1) ledger.produce();
    blocks.emit('block');
  };
  advance(finalityBlocks);
  let isHalted = false;
  const timer = setInterval(() => isHalted || advance(1), blockMs);

  return {
    config: {
      family: 'solana',
      cluster: ledger.genesisHash,
      rpc: endpoints.map(({ url }) => url),
      pollInterval: `${blockMs}ms`,
      resendAfter: `${blockMs * 5}ms`,
      maxNetworkFee: '0.01',
      assets: {
        SOL: { decimals: '9' },
        USDC: { decimals: String(TOKEN_DECIMALS), contract: mint.address.toBase58() },
      },
    },
    coin: 'SOL',
    token: 'USDC',
    faults: endpoints[0].faults,
    endpoints,
    ledger,
    faucet,
    advance,
    ...accounts(ledger, faucet, () => once(blocks, 'block')),
    halt(halted) {
      isHalted = halted;
    },
    hold(held) {
      ledger.held = held;
    },
    evict: () => ledger.evict(),
    async close() {
      clearInterval(timer);
      await Promise.all(endpoints.map((endpoint) => endpoint.close()));
    },
  };
}

function accounts(
  ledger: Ledger,
  faucet: Faucet,
  nextBlock: () => Promise<unknown>,
): Pick<LocalChain, 'newWallet' | 'newAddress' | 'fund' | 'balanceOf' | 'pay'> {
  return {
    async newWallet() {
      const { publicKey, secretKey } = Keypair.generate();
      return { address: publicKey.toBase58(), key: base58.encode(secretKey) };
    },
    newAddress: () => Keypair.generate().publicKey.toBase58(),
    async fund(address, symbol, units) {
      faucet.fund(address, symbol, units);
      const final = ledger.height + ledger.rules.finalityBlocks;
      while (ledger.height < final) await nextBlock();
    },
    async balanceOf(address, symbol) {
      if (symbol === 'SOL') return ledger.account(address)?.lamports ?? 0n;
      const accounts = ledger.tokenAccounts(address, faucet.mint(symbol).address.toBase58());
      return sum(accounts.map((one) => ledger.vm.holding(ledger.account(one))?.amount ?? 0n));
    },
    async pay(from, payment) {
      const keys = Keypair.fromSecretKey(base58.decode(from.key));
      const transaction = faucet.sign(faucet.payment(keys.publicKey, payment), keys);
      const failure = ledger.vm.simulate(transaction);
      if (failure) throw new Error(`Solana refused it: ${JSON.stringify(failure.err)}`);
      // Custodians sign on durable nonces, so their payments outlast any hold.
      const signature = ledger.submit(transaction, false);
      while (!ledger.held && ledger.isWaiting(signature)) await nextBlock();
      return signature;
    },
  };
}
