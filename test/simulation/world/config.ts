import { formatUnits } from '../../../src/core/amount.ts';
import { NAMESPACE } from '../machine/postgres.ts';
import {
  type ChainPlan,
  DAILY_TOP_UPS,
  DECIMALS,
  FEE,
  hotWallets,
  isReserve,
  MARKS,
  MAX_NETWORK_FEE,
  MINIMUM_DEPOSIT,
  type Plan,
  POLICY,
  RICH,
} from '../plan.ts';
import type { Run } from '../run.ts';
import { COIN, TOKEN } from './network.ts';

/** The keys that make requests are approvers too, so that only the rule on makers stops them. */
export const KEYS = {
  payments: ['service', 'approver'],
  ledger: ['ledger', 'approver'],
  operator: ['operator'],
  first: ['approver'],
  second: ['approver'],
  third: ['approver'],
} as const;

export type KeyName = keyof typeof KEYS;

/** No adapter of the simulation's opens a connection. */
const NOWHERE = 'http://127.0.0.1:1';

export const amountOf = (units: bigint): string => formatUnits(units, DECIMALS);
export const coldOf = (chain: string): string => `${chain}-cold`;

/** The wallet that collects. Without one, deposits go to addresses that the exchange registers. */
export function collectorOf({ has, chains: [chain] }: Plan): string | undefined {
  const [wallet] = chain?.wallets ?? [];
  const able = wallet?.backend === 'self' && chain?.kind !== 'seqno';
  return has.deposits && able ? wallet.address : undefined;
}

/** The config file, which a process reads when it starts and when it reloads. */
export class ConfigFile {
  /** Rises with every edit. */
  revision = 0;
  /** Every withdrawal fee that it has had. */
  readonly fees = new Set([FEE]);
  #edits = { fee: FEE, strict: false, absent: '', testnet: false, broken: false };

  constructor(private readonly run: Run) {}

  edit(edits: Partial<ConfigFile['edits']>): void {
    this.#edits = { ...this.#edits, ...edits };
    this.fees.add(this.#edits.fee);
    this.revision += 1;
    this.run.note(`the config is edited: ${Object.entries(edits).join(' ')}`);
  }

  get edits() {
    return this.#edits;
  }

  /** A new fee, another limit, or a wallet taken out or put back. After a restore, only the first. */
  change(restored: boolean): void {
    const { dice, plan } = this.run;
    // Each chain's first wallet stays, since it may be the one that collects.
    const spare = plan.chains.flatMap((chain) => hotWallets(chain).slice(1));
    const absent = this.#edits.absent || spare.length === 0 ? '' : dice.pick(spare).address;
    const fee = BigInt(dice.between(1, 5));
    const others = restored ? [] : [{ strict: !this.#edits.strict }, { absent }, { absent }];
    this.edit(dice.pick([{ fee }, ...others]));
  }

  /** Puts back every wallet, and the looser limit. */
  revert(): void {
    const { absent, strict, broken } = this.#edits;
    if (absent || strict || broken) this.edit({ absent: '', strict: false, broken: false });
  }

  read(): object {
    const { has, chains, balances, leaseMs } = this.run.plan;
    const secret = Buffer.alloc(16).toString('base64');
    const types = ['withdrawal.updated', 'deposit.updated'];
    return {
      database: 'postgres://127.0.0.1:1/simulated',
      namespace: NAMESPACE,
      balances,
      lease: `${leaseMs}ms`,
      apiKeys: Object.entries(KEYS).map(([name, roles]) => ({
        name,
        roles,
        key: name.padEnd(16, '-'),
      })),
      providers: { custodian: { type: 'simulated' } },
      chains: Object.fromEntries(
        chains.map((chain, at) => [chain.id, this.#chain(chain, at === 0)]),
      ),
      policy: this.#policy(),
      treasury: has.treasury ? treasuryOf(chains[0] as ChainPlan) : null,
      deposits: has.deposits ? { pollInterval: '1s' } : null,
      webhooks: has.webhooks ? [{ url: NOWHERE, secret, types, concurrency: 8 }] : null,
    };
  }

  #chain(chain: ChainPlan, isFirst: boolean): object {
    const { plan } = this.run;
    const { id, window, autoBoost, keepFeeOnFailure, batch } = chain;
    const wallets = chain.wallets.filter(({ address }) => address !== this.#edits.absent);
    const cold = isFirst && plan.has.treasury ? coldOf(id) : null;
    const collector = isFirst && collectorOf(plan);
    const terms = { decimals: DECIMALS, fee: amountOf(this.#edits.fee) };
    return {
      family: 'simulated',
      network: `${isFirst && this.#edits.testnet ? 'test' : 'main'}:${id}`,
      rpc: NOWHERE,
      backend: [...new Set(wallets.map(({ backend }) => backend))],
      window: this.#edits.broken ? 'wide' : window * plan.load,
      stuckAfter: '4s',
      autoBoost,
      reconcileInterval: '15s',
      keepFeeOnFailure,
      saveUpAfter: '5s',
      maxNetworkFee: amountOf(MAX_NETWORK_FEE),
      batch: batch && { size: batch.size, coin: batch.coin, wait: `${batch.waitMs}ms` },
      collect: collector ? { wallet: collector } : null,
      assets: {
        [COIN]: terms,
        [TOKEN]: { ...terms, contract: 'contract', minimumDeposit: amountOf(MINIMUM_DEPOSIT) },
      },
      wallets: Object.fromEntries(
        wallets.map(({ address, backend }) => {
          const key =
            backend === 'self' ? { signer: { type: 'simulated', address } } : { ref: address };
          return [address, { backend, address, cold, weight: isReserve(address) ? 0 : 1, ...key }];
        }),
      ),
    };
  }

  #policy(): object | null {
    const { has, reviewQuorum, coinPerDay } = this.run.plan;
    if (!has.policy && !has.credits && !has.deposits) return null;
    const coin = (units: bigint) => ({ [COIN]: amountOf(units) });
    const token = (units: bigint) => ({ [TOKEN]: amountOf(units) });
    const quorum = POLICY.approvalQuorum;
    const limits = {
      perWithdrawal: amountOf(POLICY.coinPerWithdrawal[this.#edits.strict ? 1 : 0]),
      perDay: amountOf(coinPerDay),
      tiers: { trusted: { perDay: amountOf(RICH) } },
    };
    return {
      reviewQuorum,
      screeningInterval: '1s',
      screening: isScreened(this.run.plan) ? { screener: { type: 'simulated' } } : null,
      movements: has.credits
        ? { above: coin(POLICY.coinCreditAbove), perDay: coin(1000n * RICH), quorum }
        : null,
      ...(has.policy && {
        contracts: 'refuse',
        limits: { [COIN]: limits },
        approval: { above: token(POLICY.tokenApprovalAbove), quorum },
        travelRule: { key: '0'.repeat(64), above: coin(POLICY.coinTravelRuleAbove) },
        cancelWindow: {
          duration: `${POLICY.cancelWindowMs}ms`,
          above: { ...coin(RICH), ...token(POLICY.tokenCancelWindowAbove) },
        },
      }),
    };
  }
}

export const isScreened = ({ has }: Plan): boolean => has.policy || has.deposits;

function treasuryOf({ id }: ChainPlan): object {
  const marks = Object.entries(MARKS).map(([mark, units]) => [mark, amountOf(units)]);
  return {
    [id]: {
      source: `${id}-reserve`,
      dailyCap: { [TOKEN]: amountOf(DAILY_TOP_UPS) },
      marks: { [TOKEN]: Object.fromEntries(marks) },
    },
  };
}
