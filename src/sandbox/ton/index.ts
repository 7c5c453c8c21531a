import { randomBytes } from 'node:crypto';
import { Address, Cell, comment, internal, type Message, toNano } from '@ton/core';
import type { LocalChain, LocalPayment, LocalWallet } from '../local-chain.ts';
import { Jetton, mintBody, transferBody } from './jetton.ts';
import { Ledger } from './ledger.ts';
import { Payer, type WalletVersion } from './payer.ts';
import { serveNode, type TonEndpoint } from './server.ts';
import { unpackAccount, Vm } from './vm.ts';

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
  /** Stands in for this machine's clock, so that a chain can be made again. In milliseconds. */
  clock?: () => number;
  /** How many endpoints the config lists. 1 unless given. */
  endpoints?: number;
}

export interface LocalTon extends LocalChain {
  /** `faults` belongs to the first. */
  readonly endpoints: readonly TonEndpoint[];
  /** For what only TON has: delayed hops, a skewed clock and contracts of your own. */
  readonly ledger: Ledger;
  readonly jetton: Jetton;
  newWallet(version?: WalletVersion): Promise<LocalWallet>;
}

/** The real TVM with real wallet and jetton contracts, behind a stand-in for toncenter. */
export async function startTon(options: TonOptions = {}): Promise<LocalTon> {
  const { blockMs = 50, hopBlocks = 1, skewSeconds = 0, validForSeconds = 60 } = options;
  const pace = { blockMs, hopBlocks, skewSeconds };
  const ledger = new Ledger(await Vm.start(TESTNET_ID), pace, options.clock);
  const jetton = new Jetton(ledger, FAUCET, TOKEN_DECIMALS);
  const payer = new Payer(ledger, TESTNET_ID);
  const first = await serveNode(ledger);
  const endpoints = [first];
  while (endpoints.length < (options.endpoints ?? 1)) endpoints.push(await serveNode(ledger));

  return {
    config: {
      family: 'ton',
      network: 'testnet',
      rpc: endpoints.map(({ url }) => `${url}/api/v2/jsonRPC`),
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
    faults: first.faults,
    endpoints,
    ledger,
    jetton,
    async newWallet(version = 'v5r1') {
      const seed = randomBytes(32);
      return { address: nonBounceable(payer.addressOf(seed, version)), key: seed.toString('hex') };
    },
    newAddress: () => nonBounceable(new Address(0, randomBytes(32))),
    async fund(address, symbol, units) {
      const owner = Address.parse(address);
      const message = isCoin(symbol)
        ? fromFaucet(owner, units, Cell.EMPTY)
        : fromFaucet(jetton.master, toNano('0.1'), mintBody(owner, units));
      await ledger.inject(message).ended;
    },
    async balanceOf(address, symbol) {
      const owner = Address.parse(address);
      if (!isCoin(symbol)) return jetton.balanceOf(owner);
      return unpackAccount(ledger.accountAt(owner)).account?.storage.balance.coins ?? 0n;
    },
    pay: async (from, payment) => payer.pay(from, await messageFor(jetton, from, payment)),
    hold(held) {
      ledger.held = held;
    },
    evict: () => ledger.evict(),
    async close() {
      ledger.close();
      await Promise.all(endpoints.map((endpoint) => endpoint.close()));
    },
  };
}

async function messageFor(jetton: Jetton, from: LocalWallet, payment: LocalPayment) {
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

function nonBounceable(address: Address): string {
  return address.toString({ bounceable: false });
}
