import { randomBytes } from 'node:crypto';
import { Ed25519Keypair } from '@mysten/sui/keypairs/ed25519';
import { normalizeSuiAddress } from '@mysten/sui/utils';
import { sum } from '../../core/amount.ts';
import type { LocalEndpoint } from '../faults.ts';
import type { LocalChain } from '../local-chain.ts';
import { Ledger } from './ledger.ts';
import { payFromOutside } from './payer.ts';
import { type SuiEndpoint, serveNode } from './server.ts';
import { hashOf, SUI } from './state.ts';

const TOKEN = `0x${hashOf('usdc').toString('hex')}::usdc::USDC`;
const TYPES = new Map([
  ['SUI', SUI],
  ['USDC', TOKEN],
]);

export interface SuiOptions {
  /** 50 by default. */
  checkpointMs?: number;
  /** Sluice's transactions expire with their epoch. 30,000 by default; 0 leaves it to `endEpoch`. */
  epochMs?: number;
  /** How many endpoints `config` lists. One by default. */
  endpoints?: number;
  /** Whether the protocol config says that conflicting transactions lock their objects. */
  preconsensusLocking?: boolean;
  /** Random by default. The ids of minted coins follow from it, so a chain can be made again. */
  chainId?: string;
}

export interface LocalSui extends LocalChain {
  readonly ledger: Ledger;
  /** In the order of `config.rpc`. `faults` is the first one's. */
  readonly endpoints: readonly SuiEndpoint[];
  /** Expires every transaction that was signed for this epoch. */
  endEpoch(nextGasPrice?: bigint): void;
  typeOf(symbol: string): string;
}

/** A simulated Sui network: real BCS, digests, signatures and gRPC-web over a ledger of coins. */
export async function startSui(options: SuiOptions = {}): Promise<LocalSui> {
  const { checkpointMs = 50, epochMs = 30_000, endpoints: count = 1 } = options;
  const ledger = new Ledger(options.chainId);
  const network = {
    ledger,
    decimals: new Map([
      [SUI, 9],
      [TOKEN, 6],
    ]),
    features: { disable_preconsensus_locking: !options.preconsensusLocking },
  };
  const first = await serveNode(network);
  const endpoints = [first];
  while (endpoints.length < count) endpoints.push(await serveNode(network));
  const timers = [setInterval(() => ledger.checkpoint(), checkpointMs).unref()];
  if (epochMs > 0) timers.push(setInterval(() => ledger.endEpoch(), epochMs).unref());

  return {
    ...accounts(ledger),
    config: configOf(ledger, endpoints),
    coin: 'SUI',
    token: 'USDC',
    faults: first.faults,
    ledger,
    endpoints,
    typeOf,
    hold: (held) => ledger.hold(held),
    evict: () => ledger.evict(),
    endEpoch: (nextGasPrice) => ledger.endEpoch(nextGasPrice),
    async close() {
      for (const timer of timers) clearInterval(timer);
      await Promise.all(endpoints.map((endpoint) => endpoint.close()));
    },
  };
}

function typeOf(symbol: string): string {
  const type = TYPES.get(symbol);
  if (!type) throw new Error(`The local Sui chain has no ${symbol}`);
  return type;
}

function configOf(ledger: Ledger, endpoints: LocalEndpoint[]): LocalChain['config'] {
  return {
    family: 'sui',
    network: ledger.chainId,
    rpc: endpoints.map((endpoint) => endpoint.url),
    pollInterval: '100ms',
    maxNetworkFee: '0.05',
    assets: { SUI: { decimals: '9' }, USDC: { decimals: '6', contract: TOKEN } },
  };
}

function accounts(
  ledger: Ledger,
): Pick<LocalChain, 'newWallet' | 'newAddress' | 'fund' | 'balanceOf' | 'pay'> {
  let paying: Promise<unknown> = Promise.resolve();
  return {
    async newWallet() {
      const keypair = Ed25519Keypair.generate();
      return { address: keypair.toSuiAddress(), key: keypair.getSecretKey() };
    },
    newAddress: () => `0x${randomBytes(32).toString('hex')}`,
    async fund(address, symbol, units) {
      ledger.mint(normalizeSuiAddress(address), typeOf(symbol), [units]);
      ledger.checkpoint();
    },
    async balanceOf(address, symbol) {
      const [owner, type] = [normalizeSuiAddress(address), typeOf(symbol)];
      const coins = ledger.state.coins(owner, type).map((coin) => coin.balance);
      return sum(coins) + ledger.state.addressBalance(owner, type);
    },
    pay(wallet, { to, symbol, units }) {
      const paid = paying.then(async () => {
        const payment = { from: wallet.address, to, type: typeOf(symbol), units };
        const digest = await payFromOutside(ledger, payment);
        ledger.checkpoint();
        return digest;
      });
      paying = paid.catch(() => {});
      return paid;
    },
  };
}
