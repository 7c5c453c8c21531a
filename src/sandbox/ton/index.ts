import { randomBytes } from 'node:crypto';
import { Address, Cell, comment, internal, type Message, toNano } from '@ton/core';
import { Faults, type LocalEndpoint, serveWithFaults } from '../faults.ts';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import { Jetton, mintBody, transferBody } from './jetton.ts';
import { Machine, unpackAccount } from './machine.ts';
import { Network } from './network.ts';
import { Payer, type WalletVersion } from './payer.ts';
import { toncenter } from './toncenter.ts';

const COIN = 'TON';
const TOKEN = 'USDT';
const TOKEN_DECIMALS = 6;
const TESTNET_ID = -3;
const FAUCET = new Address(0, Buffer.alloc(32, 0xfa));

export interface TonOptions {
  /** The time between blocks, each of which is final. 50 unless given. */
  blockMs?: number;
  /** How many blocks a message takes from one account to the next. 1 unless given. */
  hopBlocks?: number;
  /** The config's `validFor`: how soon an unsent message expires. 60 unless given. */
  validForSeconds?: number;
  /** How far the chain's clock starts from this machine's. */
  skewSeconds?: number;
  /** How many endpoints the config lists. 1 unless given. */
  endpoints?: number;
}

export interface LocalTon extends LocalChain {
  /** `faults` belongs to the first. */
  readonly endpoints: readonly LocalEndpoint[];
  /** For what only TON has: delayed hops, a skewed clock and contracts of your own. */
  readonly network: Network;
  readonly jetton: Jetton;
  newWallet(version?: WalletVersion): Promise<LocalWallet>;
}

/** The real TVM with real wallet and jetton contracts, behind a stand-in for toncenter. */
export async function startTon(options: TonOptions = {}): Promise<LocalTon> {
  const { blockMs = 50, hopBlocks = 1, skewSeconds = 0, validForSeconds = 60 } = options;
  const network = new Network(await Machine.start(TESTNET_ID), { blockMs, hopBlocks, skewSeconds });
  const jetton = new Jetton(network, FAUCET, TOKEN_DECIMALS);
  const payer = new Payer(network, TESTNET_ID);
  const faults = new Faults();
  const others = Array.from({ length: (options.endpoints ?? 1) - 1 }, () => new Faults());
  const endpoints = await Promise.all(
    [faults, ...others].map((each) => serveWithFaults(toncenter(network, each), each)),
  );

  return {
    config: {
      family: 'ton',
      network: 'testnet',
      rpc: endpoints.map(({ url }) => `${url}/api/v2/jsonRPC`),
      requestsPerSecond: '10000',
      pollInterval: `${blockMs}ms`,
      validFor: `${validForSeconds}s`,
      maxNetworkFee: '20',
      assets: {
        [COIN]: { decimals: '9' },
        [TOKEN]: { decimals: String(TOKEN_DECIMALS), contract: jetton.master.toString() },
      },
    },
    coin: COIN,
    token: TOKEN,
    faults,
    endpoints,
    network,
    jetton,
    async newWallet(version = 'v5r1') {
      const seed = randomBytes(32);
      return { address: spell(payer.addressOf(seed, version)), key: seed.toString('hex') };
    },
    newAddress: () => spell(new Address(0, randomBytes(32))),
    async fund(address, symbol, units) {
      const owner = Address.parse(address);
      const message = isCoin(symbol)
        ? fromFaucet(owner, units, Cell.EMPTY)
        : fromFaucet(jetton.master, toNano('0.1'), mintBody(owner, units));
      await network.inject(message).ended;
    },
    async balanceOf(address, symbol) {
      const owner = Address.parse(address);
      if (!isCoin(symbol)) return jetton.balanceOf(owner);
      return unpackAccount(network.accountAt(owner)).account?.storage.balance.coins ?? 0n;
    },
    pay: async (from, payment) => payer.pay(from, await orderFor(jetton, from, payment)),
    hold(held) {
      network.held = held;
    },
    evict: () => network.evict(),
    async close() {
      network.close();
      await Promise.all(endpoints.map((endpoint) => endpoint.close()));
    },
  };
}

async function orderFor(jetton: Jetton, from: LocalWallet, payment: LocalPayment) {
  const { address: to, isBounceable: bounce } = Address.parseFriendly(payment.to);
  const { units, memo } = payment;
  if (isCoin(payment.symbol)) {
    return internal({ to, bounce, value: units, body: memo === undefined ? null : comment(memo) });
  }
  const owner = Address.parse(from.address);
  const body = transferBody(owner, to, units, memo);
  return internal({ to: await jetton.walletOf(owner), bounce: true, value: toNano('0.05'), body });
}

function fromFaucet(dest: Address, coins: bigint, body: Cell): Message {
  const flags = { ihrDisabled: true, bounce: false, bounced: false };
  const stamps = { ihrFee: 0n, forwardFee: 0n, createdLt: 0n, createdAt: 0 };
  return {
    info: { type: 'internal', src: FAUCET, dest, value: { coins }, ...flags, ...stamps },
    body,
  };
}

function isCoin(symbol: string): boolean {
  if (symbol !== COIN && symbol !== TOKEN) throw new Error(`This chain has no ${symbol}`);
  return symbol === COIN;
}

function spell(address: Address): string {
  return address.toString({ bounceable: false });
}
