import type { PublicKey } from '@solana/web3.js';
import { BackendError, reasonOf } from '../../core/errors.ts';
import type { Payment } from '../../core/payment.ts';
import type { Draft, PrepareContext, Prepared, Refusal } from '../../core/sender.ts';
import { choosePrice, computeLimit, type Market, transactionFee } from './fees.ts';
import { type Account, latestBlockhash } from './replies.ts';
import type { SlotData } from './slot-data.ts';
import { readHolding, readMint, tokenAccountOf } from './token.ts';
import { type Plan, sign } from './transaction.ts';
import { type Facts, type Objection, object, sol, vet } from './vet.ts';
import type { Wallet, WalletToken } from './wallet.ts';

interface Order {
  payment: Payment;
  token?: WalletToken & { to: PublicKey; rent: bigint };
}

/** One reading of the chain, shared by a batch. */
interface View {
  accounts: ReadonlyMap<string, Account>;
  rentMinimum: bigint;
  market: Market;
  blockhash: string;
  data: SlotData;
}

/** What the batch may still spend. Tokens are by mint. */
interface Purse {
  lamports: bigint;
  spent: Map<string | null, bigint>;
}

export async function prepare(
  wallet: Wallet,
  payments: readonly Payment[],
  context: PrepareContext,
): Promise<Prepared> {
  const { signal, room, spareCoin } = context;
  const { orders, view } = await beforeDeadline(look(wallet, payments), signal);
  const free = (view.accounts.get(wallet.address)?.lamports ?? 0n) - view.rentMinimum;
  const purse: Purse = { lamports: free < spareCoin ? free : spareCoin, spent: new Map() };

  const plans: Plan[] = [];
  const refusals: Refusal[] = [];
  for (const order of orders) {
    const planned =
      plans.length < room
        ? plan(order, view, wallet, purse)
        : object('next', 'lane_busy', "The lane's window is full");
    if ('retry' in planned) refusals.push({ withdrawalId: order.payment.withdrawalId, ...planned });
    else plans.push(planned);
  }

  const drafts = await Promise.all(
    plans.map(async (one): Promise<Draft[]> => {
      const { withdrawalId } = one.payment;
      try {
        const attempt = await sign(one, wallet.signer, wallet.ceiling, signal);
        return [{ withdrawalIds: [withdrawalId], nonce: null, attempt, data: view.data }];
      } catch (error) {
        refusals.push({ withdrawalId, retry: 'elsewhere', reason: reasonOf(error) });
        return [];
      }
    }),
  );
  return { drafts: drafts.flat(), refusals };
}

async function look(
  wallet: Wallet,
  payments: readonly Payment[],
): Promise<{ orders: Order[]; view: View }> {
  const { cluster } = wallet;
  const orders: Order[] = [];
  for (const payment of payments) {
    const token = await wallet.token(payment.asset);
    if (token) {
      const to = tokenAccountOf(payment.destination.address, token.mint);
      const rent = await cluster.rentMinimum(token.mint.accountSize);
      orders.push({ payment, token: { ...token, to, rent } });
    } else orders.push({ payment });
  }
  const addresses = orders.flatMap(({ payment, token }) => [
    payment.destination.address,
    ...(token ? [token.mint.address, token.account, token.to].map(String) : []),
  ]);
  const [{ accounts }, rentMinimum, market, { context, value }] = await Promise.all([
    cluster.accounts([wallet.address, ...addresses], 'confirmed'),
    cluster.rentMinimum(0),
    wallet.market(),
    // A finalized blockhash has already used a fifth of its life; a processed one may be orphaned.
    cluster.call('getLatestBlockhash', [{ commitment: 'confirmed' }], latestBlockhash),
  ]);
  const data = { lastValidBlockHeight: value.lastValidBlockHeight, signedAt: context.slot };
  return { orders, view: { accounts, rentMinimum, market, blockhash: value.blockhash, data } };
}

/** Decides one payment, and takes its cost from the purse. */
function plan(
  { payment, token }: Order,
  view: View,
  wallet: Wallet,
  purse: Purse,
): Plan | Objection {
  const { accounts, rentMinimum, market, blockhash } = view;
  const { asset, units, destination } = payment;
  const recipient = accounts.get(destination.address);
  const facts: Facts = { wallet: wallet.address, recipient, rentMinimum };
  if (token) {
    // Read afresh, since an issuer can pause a mint or give it a fee at any time.
    const contract = token.mint.address.toBase58();
    const mint = readMint(contract, accounts.get(contract));
    if (!mint) return object('wait', 'unknown_token', `The mint of ${asset.symbol} is gone`);
    const from = wallet.holding(accounts.get(token.account.toBase58()));
    facts.token = { mint, from, to: readHolding(accounts.get(token.to.toBase58())) };
  }
  const objection = vet(payment, facts);
  if (objection) return objection;

  const rent = token && !facts.token?.to ? token.rent : 0n;
  const limit = computeLimit({ token: Boolean(token), opens: rent > 0n, memo: destination.memo });
  const price = choosePrice(market, limit, wallet.ceiling - rent);
  if (price === undefined) {
    const cost = sol(transactionFee(limit, market.needed) + rent);
    return object('wait', 'fee_above_ceiling', `It would cost ${cost}, over maxNetworkFee`);
  }

  const spent = (purse.spent.get(asset.contract) ?? 0n) + units;
  if (token && spent > (facts.token?.from?.units ?? 0n)) {
    return object('wait', 'insufficient_liquidity', `The wallet has too little ${asset.symbol}`);
  }
  const lamports = transactionFee(limit, price) + rent + (token ? 0n : units);
  if (lamports > purse.lamports) {
    const message = `The wallet needs ${sol(lamports)} beyond its rent minimum of ${sol(rentMinimum)}`;
    return object('wait', token ? 'insufficient_gas' : 'insufficient_liquidity', message);
  }
  purse.lamports -= lamports;
  purse.spent.set(asset.contract, spent);

  const accountsUsed = token && { mint: token.mint, from: token.account, to: token.to, rent };
  return { payment, blockhash, computeLimit: limit, price, token: accountsUsed };
}

function beforeDeadline<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(new BackendError('timeout', 'Solana was not read in time'));
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
