import { setTimeout as sleep } from 'node:timers/promises';
import { formatUnits, sum } from '../../src/core/amount.ts';
import type { Dice } from '../simulation/machine/dice.ts';
import { success, type TestApi } from '../support/api.ts';
import type { Cluster } from './cluster.ts';
import { decimalsOf } from './customers.ts';
import type { Network } from './world.ts';

const USERS = Array.from({ length: 6 }, (_, index) => `depositor-${index}`);
const MAX_TRIES = 1000;

interface Account {
  network: Network;
  userId: string;
  address: string;
  memo: string | null;
}

interface Deposit {
  account: Account;
  asset: string;
  units: bigint;
  clean: boolean;
}

/** Users who pay in, at addresses that Sluice gave them. They never withdraw. */
export class Depositors {
  readonly sent: Deposit[] = [];
  readonly #accounts: Account[] = [];

  constructor(
    readonly networks: Network[],
    readonly cluster: Cluster,
    readonly dice: Dice,
  ) {}

  /** A lane that has not been checked yet gives out no address, so this asks until it does. */
  async openAccounts() {
    for (const network of this.networks) {
      for (const userId of USERS) {
        const body = { chain: network.name, userId };
        for (let tries = 0; ; tries++) {
          const { api } = await this.cluster.any();
          const { data, error } = await api.as('ledger').POST('/v1/deposit-addresses', { body });
          if (data) {
            this.#accounts.push({ network, userId, address: data.address, memo: data.memo });
            break;
          }
          if (error.status !== 503 || tries > MAX_TRIES) throw new Error(JSON.stringify(error));
          await sleep(250);
        }
      }
    }
  }

  /** Only tokens are tainted, since tainted coin stops all collection at an EVM address. */
  async send() {
    const { dice, networks, sent } = this;
    const network = networks[sent.length % networks.length];
    const account = dice.pick(this.#accounts.filter((one) => one.network === network));
    const asset = dice.chance(0.5) ? network.local.token : network.local.coin;
    const clean = asset === network.local.coin || dice.chance(0.75);
    const units = 2n * 10n ** BigInt(decimalsOf(network, asset)) + BigInt(sent.length);
    sent.push({ account, asset, units, clean });
    const payment = { to: account.address, memo: account.memo ?? undefined, symbol: asset, units };
    await network.payFinally(clean ? network.honest : network.tainted, payment);
  }

  /** What must have reached the network's wallets. A deposit with a memo is there from the start. */
  tokensCollected(network: Network) {
    const collected = ({ account, asset, clean }: Deposit) =>
      account.network === network &&
      asset === network.local.token &&
      (clean || account.memo !== null);
    return sum(this.sent.filter(collected).map(({ units }) => units));
  }

  /** Each is booked once, clean money is collected, and tainted money has not moved. */
  async wrongs(api: TestApi) {
    const booked = await bookedDeposits(api);
    const wrongs: string[] = [];
    for (const { account, asset, units, clean } of this.sent) {
      const amount = formatUnits(units, decimalsOf(account.network, asset));
      const status = clean ? 'CREDITED' : 'QUARANTINED';
      const due = [account.network.name, account.userId, amount, asset, status].join(' ');
      const place = booked.indexOf(due);
      if (place < 0) wrongs.push(`missed deposit: ${due}`);
      else booked.splice(place, 1);
    }
    wrongs.push(...booked.map((extra) => `deposit that was not due: ${extra}`));

    for (const account of this.#accounts.filter(({ memo }) => memo === null)) {
      const { local, name } = account.network;
      for (const asset of [local.coin, local.token]) {
        const tainted = this.sent.filter(
          (one) => one.account === account && one.asset === asset && !one.clean,
        );
        const due = sum(tainted.map(({ units }) => units));
        const held = await local.balanceOf(account.address, asset);
        const wrong = held > due ? 'clean money not collected' : 'quarantined money moved';
        if (held !== due)
          wrongs.push(`${wrong}: ${held} ${asset} at ${account.address} on ${name}`);
      }
    }
    return wrongs;
  }
}

async function bookedDeposits(api: TestApi) {
  const booked: string[] = [];
  let cursor: string | undefined;
  do {
    const params = { query: { cursor, limit: 1000 } };
    const page = await success(api.as('viewer').GET('/v1/deposits', { params }));
    for (const { chain, userId, amount, asset, status } of page.data) {
      booked.push([chain, userId, amount, asset, status].join(' '));
    }
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return booked;
}
