import { base58 } from '@scure/base';
import { formatUnits, smallest, sum } from '../../../core/amount.ts';
import type { Payment, Source } from '../../../core/payment.ts';
import type { ChainView, TokenView } from '../chain-view.ts';
import type { Lane } from '../lane.ts';
import { type Obstacle, obstacle, sol } from '../refusals.ts';
import { type Debit, type Item, itemOf } from '../transaction.ts';
import type { Holding } from './holdings.ts';

/** As many as fit in a transaction beside everything else that it may need. */
const MOST_TOKEN_ACCOUNTS = 12;

/** They change what arrives or how it is shown, and never what leaves the address. */
const COLLECTABLE_EXTENSIONS = [
  'TransferFeeConfig',
  'InterestBearingConfig',
  'ScaledUiAmountConfig',
];

/** How to move exactly the payment's amount from its deposit address, or why that cannot be done. */
export function collectionItem(
  lane: Lane,
  payment: Payment,
  source: Source,
  view: ChainView,
): Item | Obstacle {
  const cosigner = lane.depositKeys?.signerOf(source.salt);
  if (!cosigner)
    return obstacle('elsewhere', 'not_collector', 'This wallet does not have the seed');
  if (base58.encode(cosigner.publicKey) !== source.address) {
    return obstacle('never', 'address_mismatch', 'The seed does not give this deposit address');
  }
  if (payment.destination.address !== lane.address) {
    return obstacle('never', 'invalid_destination', 'A collection goes to the wallet that pays');
  }
  if (payment.asset.contract === null) {
    const balance = view.accounts.get(source.address)?.lamports ?? 0n;
    const found = coinObstacle(payment, balance, view.rentMinimum);
    return found ?? itemOf(lane.address, payment, { cosigner });
  }

  const token = view.tokens.get(payment);
  if (!token) return cannot(`${payment.asset.symbol} is not a token's mint`);
  const from = tokenObstacle(payment, token) ?? debitsOf(payment, token.holdings);
  if ('retry' in from) return from;
  const { mint, to, rent } = token;
  return itemOf(lane.address, payment, { cosigner, token: { mint, from, to, rent } });
}

/** The runtime fails a transaction that leaves an account with some SOL, and less than its rent. */
function coinObstacle({ units }: Payment, balance: bigint, minimum: bigint): Obstacle | undefined {
  const left = balance - units;
  if (left < 0n) return cannot(`The address holds only ${sol(balance)}`);
  if (left === 0n || left >= minimum) return undefined;
  const message = `It would leave ${sol(left)}, and the rent minimum is ${sol(minimum)}`;
  return obstacle('never', 'below_rent_minimum', message);
}

function tokenObstacle(
  { asset: { symbol }, destination }: Payment,
  { mint, recipient }: TokenView,
): Obstacle | undefined {
  const extension = mint.unsupportedExtensions.find((one) => !COLLECTABLE_EXTENSIONS.includes(one));
  if (extension) {
    return obstacle('never', 'unsupported_token', `${symbol} has the extension ${extension}`);
  }
  if (mint.paused) return cannot(`The issuer has paused ${symbol}`);
  const isOpen = recipient
    ? recipient.owner === destination.address && !recipient.frozen && !recipient.needsMemo
    : !mint.startsFrozen;
  return isOpen ? undefined : cannot(`The wallet's ${symbol} account cannot be paid into`);
}

/** From the fullest accounts first. */
function debitsOf({ asset, units }: Payment, holdings: readonly Holding[]): Debit[] | Obstacle {
  const usable = holdings
    .filter(({ frozen }) => !frozen)
    .sort((a, b) => Number(b.units - a.units))
    .slice(0, MOST_TOKEN_ACCOUNTS);
  let left = units;
  const debits = usable.map(({ account, units: held }) => {
    const taken = smallest([left, held]);
    left -= taken;
    return { account, units: taken };
  });
  if (left === 0n) return debits.filter((debit) => debit.units > 0n);
  const [free, all] = [usable, holdings].map((some) =>
    formatUnits(sum(some.map((one) => one.units)), asset.decimals),
  );
  return cannot(
    `The address holds ${all} ${asset.symbol}, of which one transaction can move ${free}`,
  );
}

function cannot(message: string): Obstacle {
  return obstacle('never', 'not_collectable', message);
}
