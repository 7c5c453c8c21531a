import type { Payment } from '../../core/payment.ts';
import { type Holding, holdingsOf } from './deposits/holdings.ts';
import type { Market } from './fees.ts';
import type { Lane } from './lane.ts';
import type { Account } from './replies.ts';
import type { SlotData } from './slot-data.ts';
import {
  type Mint,
  readMint,
  readTokenAccount,
  type TokenAccount,
  tokenAccountOf,
} from './token.ts';

/** One reading of the chain, shared by all the payments that a lane is offered at once. */
export interface ChainView {
  accounts: ReadonlyMap<string, Account>;
  /** For each payment of a token whose mint exists. */
  tokens: ReadonlyMap<Payment, TokenView>;
  /** The least that a plain account may hold. */
  rentMinimum: bigint;
  market: Market;
  blockhash: string;
  data: SlotData;
}

export interface TokenView {
  /** Read afresh, since an issuer can pause a mint or give it a fee at any time. */
  mint: Mint;
  /** What it can be paid from: the wallet's associated account, or all of a deposit address's. */
  holdings: Holding[];
  /** The recipient's associated account, and its state if it is open. */
  to: string;
  recipient: TokenAccount | undefined;
  /** What opening it costs, and zero if it is open. */
  rent: bigint;
}

/** The accounts that a token payment needs. A collection's `holdings` have been read already. */
interface TokenAddresses {
  payment: Payment;
  contract: string;
  from: string | Holding[];
  to: string;
  rent: bigint;
}

export async function readChain(lane: Lane, payments: readonly Payment[]): Promise<ChainView> {
  const { queries } = lane.network;
  const tokens = (await Promise.all(payments.map((one) => tokenAddressesOf(lane, one)))).flat();
  const addresses = [
    lane.address,
    ...payments.map(({ source, destination }) => (source ?? destination).address),
    ...tokens.flatMap(({ contract, from, to }) => [
      contract,
      to,
      ...(isAddress(from) ? [from] : []),
    ]),
  ];
  const [{ accounts }, rentMinimum, market, { context, value }] = await Promise.all([
    queries.accounts(addresses, 'confirmed'),
    queries.rentMinimum(0),
    lane.fees.read('bid'),
    queries.latestBlockhash(),
  ]);
  return {
    accounts,
    tokens: tokenViews(lane, tokens, accounts),
    rentMinimum,
    market,
    blockhash: value.blockhash,
    data: { lastValidBlockHeight: value.lastValidBlockHeight, signedAt: context.slot },
  };
}

async function tokenAddressesOf(lane: Lane, payment: Payment): Promise<TokenAddresses[]> {
  const { nodes, queries, mints } = lane.network;
  const { asset, destination, source } = payment;
  const { contract } = asset;
  const mint = source && contract ? await mints.find(contract) : await mints.of(asset);
  if (!mint || !contract) return [];
  const from = source
    ? (await nodes.read((rpc) => holdingsOf(rpc, source.address, contract, 'confirmed'))).holdings
    : tokenAccountOf(lane.address, mint);
  const rent = await queries.rentMinimum(mint.accountSize);
  return [{ payment, contract, from, to: tokenAccountOf(destination.address, mint), rent }];
}

function tokenViews(
  lane: Lane,
  tokens: readonly TokenAddresses[],
  accounts: ChainView['accounts'],
): Map<Payment, TokenView> {
  const mintAt = once((contract) => readMint(contract, accounts.get(contract)));
  const ownAt = once((account): Holding[] => {
    const holding = lane.ownTokenAccount(accounts.get(account));
    return holding ? [{ account, ...holding }] : [];
  });
  const views = new Map<Payment, TokenView>();
  for (const { payment, contract, from, to, rent } of tokens) {
    const mint = mintAt(contract);
    if (!mint) continue;
    const holdings = isAddress(from) ? ownAt(from) : from;
    const recipient = readTokenAccount(accounts.get(to));
    views.set(payment, { mint, holdings, to, recipient, rent: recipient ? 0n : rent });
  }
  return views;
}

function isAddress(from: TokenAddresses['from']): from is string {
  return typeof from === 'string';
}

/** Decoding an account is slow, and most payments share their mint and their source. */
function once<Value>(decode: (address: string) => Value): (address: string) => Value {
  const known = new Map<string, Value>();
  return (address) => {
    if (!known.has(address)) known.set(address, decode(address));
    return known.get(address) as Value;
  };
}
