import type { Dice } from './machine/dice.ts';

export const DECIMALS = 2;
/** From a chain's units to the ledger's scale. */
export const SCALE = 10n ** 16n;
/** In units, like every sum in the world. */
export const FEE = 3n;
export const MAX_NETWORK_FEE = 200n;
export const RICH = 10_000_000n;

/** The policy's thresholds. Each is for one asset, and the rest of the rules for both. */
export const POLICY = {
  tokenApprovalAbove: 880n,
  approvalQuorum: 2,
  tokenCancelWindowAbove: 750n,
  cancelWindowMs: 2000,
  coinTravelRuleAbove: 850n,
  /** Before and after a change of config. */
  coinPerWithdrawal: [970n, 930n],
  /** A credit of coin above this waits for `approvalQuorum` approvers. */
  coinCreditAbove: RICH,
} as const;

/** Of the token, in each hot wallet. */
export const MARKS = { low: 2500n, high: 6000n, keep: 7000n, ceiling: 15_000n };
export const DAILY_TOP_UPS = 9000n;

/** Of the token. */
export const MINIMUM_DEPOSIT = 40n;

export const KINDS = ['nonce', 'seqno', 'blockhash', 'objects', 'provider'] as const;

/** Each fault's chance, at its worst, whenever there is an occasion for it. */
const LANE_FAULTS = {
  // At each call to a backend.
  'lost request': 0.15,
  'lost reply': 0.15,
  'late request': 0.08,
  'lagging endpoint': 0.4,
  'forked endpoint': 0.5,
  'failed look-up': 0.15,
  'signer failure': 0.3,
  refusal: 0.15,
  'provider refusal': 0.3,
  'provider failure': 0.15,
  // For each transaction, at each block.
  eviction: 0.3,
  replay: 0.2,
  'slow inclusion': 0.3,
  // At each statement.
  'slow statement': 0.01,
  'lost statement': 0.01,
  'lost commit reply': 0.08,
  'lost cue': 0.5,
  // Between any two steps of a process.
  crash: 0.02,
  freeze: 0.02,
  // Each second.
  reorg: 0.3,
  'fee spike': 0.12,
  'chain outage': 0.05,
  'database outage': 0.04,
  restart: 0.08,
  'clock jump': 0.15,
  'database clock jump': 0.08,
  intruder: 0.05,
  pause: 0.15,
  'operator freeze': 0.15,
  // For each request, and each withdrawal that a lane has signed.
  'duplicate request': 0.2,
  cancel: 0.15,
  boost: 0.06,
  drop: 0.08,
};

/** What a run may have beside withdrawals on lanes, and the faults that come with each. */
const PART_FAULTS = {
  policy: { 'user block': 0.12, 'screener outage': 0.1, 'improper vote': 0.3 },
  reviews: { 'slow approval': 0.08, 'cancelled after signing': 0.05 },
  credits: { 'improper vote on a credit': 0.5 },
  treasury: { sweep: 0.08, transfer: 0.25 },
  deposits: { 'reported deposit': 0.3, 'deposit by a contract': 0.5, 'step run twice': 0.2 },
  webhooks: { 'webhook refused': 0.2, 'webhook reply lost': 0.1, 'receiver outage': 0.08 },
  reloads: { 'config change': 0.3, 'broken config': 0.1 },
  endpoints: {
    'rate limit': 0.15,
    'pruned endpoint': 0.4,
    'stalled endpoint': 0.03,
    'disabled key': 0.3,
  },
};

export type Part = keyof typeof PART_FAULTS;
export const PARTS = Object.keys(PART_FAULTS) as Part[];

/** What may be asked of a run, beside its seed. */
export interface Choices {
  /** In place of those that the seed draws. */
  parts?: readonly Part[];
  /** Multiplies the traffic, and the windows, limits and funds that it needs. */
  load?: number;
}

/** What makes the command line run a seed with these. */
export function flagsOf({ parts, load = 1 }: Choices): string {
  const partsFlag = parts ? ` --parts ${parts.join() || 'none'}` : '';
  return load > 1 ? `${partsFlag} --load ${load}` : partsFlag;
}

export type Fault =
  keyof typeof LANE_FAULTS | { [One in Part]: keyof (typeof PART_FAULTS)[One] }[Part];
export const FAULTS: Record<Fault, number> = Object.assign(
  {},
  LANE_FAULTS,
  ...Object.values(PART_FAULTS),
);
export const FAULT_NAMES = Object.keys(FAULTS) as Fault[];

export type Plan = ReturnType<typeof drawPlan>;
export type ChainPlan = Plan['chains'][number];

/**
 * A run's deployment and its weather. Each run leaves out about half of the faults, because with
 * all of them at once the common ones would keep the rare ones from mattering.
 */
export function drawPlan(dice: Dice, { parts: wanted, load = 1 }: Choices = {}) {
  const lanes = drawLanes(dice);
  const drawn = PARTS.filter((part) => dice.chance(part === 'deposits' ? 0.55 : 0.35));
  const parts = wanted ?? drawn;
  const has = Object.fromEntries(PARTS.map((part) => [part, parts.includes(part)]));
  const rates = PARTS.flatMap((part) =>
    Object.entries(PART_FAULTS[part]).map(([fault, worst]) => [
      fault,
      dice.pick([0, 0.3, 1, 1]) * (has[part] ? worst : 0),
    ]),
  );
  const restore = dice.chance(0.15) ? dice.pick(['declared', 'undeclared'] as const) : null;
  const callsPerSecond = dice.pick([6, 15, 100]);
  return {
    ...lanes,
    load,
    withdrawals: lanes.withdrawals * load,
    /** Each user's limit, where there is a policy. */
    coinPerDay: 7000n * BigInt(load),
    has: has as Record<Part, boolean>,
    /** Treasury and deposits are on the first. */
    chains: lanes.chains.map((chain, index) =>
      index === 0 && has.treasury
        ? { ...chain, wallets: [...chain.wallets, reserveOf(chain)] }
        : chain,
    ),
    restore: lanes.restore ?? (parts.length > 0 ? restore : null),
    // What was sent for it would be skimmed to cold.
    whale: lanes.whale && !has.treasury,
    /** One process starts on a config in which the first chain's name stands for a test network. */
    testnet: dice.chance(0.5) && has.reloads === true && lanes.processes > 1,
    deposits: dice.between(36, 52) * Number(has.deposits) * load,
    reviewQuorum: dice.between(1, 2),
    /** What each chain's endpoints allow all processes together. */
    callsPerSecond: has.endpoints ? callsPerSecond * load : Number.POSITIVE_INFINITY,
    blocksPerScan: dice.pick([1, 3, 50]),
    rates: { ...lanes.rates, ...Object.fromEntries(rates) } as Record<Fault, number>,
  };
}

/** The wallet that pays top-ups, and no withdrawal. */
function reserveOf({ id, kind }: Pick<ReturnType<typeof drawChain>, 'id' | 'kind'>) {
  const backend = kind === 'provider' ? 'custodian' : 'self';
  return { address: `${id}-reserve`, backend, coin: RICH, token: RICH };
}

export const isReserve = (address: string): boolean => address.endsWith('-reserve');

export function hotWallets({ wallets }: ChainPlan): ChainPlan['wallets'] {
  return wallets.filter(({ address }) => !isReserve(address));
}

/** This is drawn first, so that the seeds which once found a bug keep it. */
function drawLanes(dice: Dice) {
  const processes = dice.pick([1, 1, 2, 2, 3]);
  const rates = Object.entries(LANE_FAULTS).map(([fault, worst]) => [
    fault,
    dice.pick([0, 0, 0.3, 1]) * worst,
  ]);
  const plan = {
    processes,
    embedded: processes === 1 && dice.chance(0.5),
    leaseMs: 4000,
    balances: dice.chance(0.2) ? ('external' as const) : ('sluice' as const),
    chains: Array.from({ length: dice.pick([1, 1, 1, 2]) }, (_, index) => drawChain(dice, index)),
    withdrawals: dice.between(90, 130),
    stormMs: dice.between(12, 24) * 1000,
    /** The database is replaced with a backup, and the gateway is told so or left to find out. */
    restore: dice.chance(0.15) ? dice.pick(['declared', 'declared', 'undeclared'] as const) : null,
    /** One withdrawal is larger than any wallet. */
    whale: dice.chance(0.2),
    rates: Object.fromEntries(rates) as Record<Fault, number>,
  };
  // Drawn last, so that the seeds which once found a bug keep the rest of their plans.
  const chains = plan.chains.map((chain) => ({
    ...chain,
    batch: chain.kind === 'nonce' && dice.chance(0.5) ? drawBatch(dice) : null,
  }));
  return { ...plan, chains };
}

function drawBatch(dice: Dice) {
  return { size: dice.pick([3, 8, 50]), coin: dice.chance(0.5), waitMs: dice.pick([0, 0, 600]) };
}

function drawChain(dice: Dice, index: number) {
  const kind = dice.pick([...KINDS, 'nonce'] as const);
  const id = `${kind}-${index}`;
  const forks = kind !== 'seqno' && kind !== 'objects';
  const finalityDepth = forks ? dice.between(2, 4) : dice.between(0, 1);
  const poor = dice.chance(0.25);
  return {
    id,
    kind,
    finalityDepth,
    /** What `finality` asks of a delivery. No reorg is deeper. */
    confirmations: forks ? dice.between(1, finalityDepth) : finalityDepth,
    forks,
    window: dice.pick([4, 16, 64]),
    autoBoost: dice.chance(0.8),
    keepFeeOnFailure: dice.chance(0.3),
    wallets: Array.from({ length: dice.between(1, 3) }, (_, number) => ({
      address: `${id}-hot-${number}`,
      backend: kind === 'provider' || (number > 0 && dice.chance(0.15)) ? 'custodian' : 'self',
      coin: poor ? BigInt(dice.pick([0, 300, 20_000])) : RICH,
      token: poor ? BigInt(dice.pick([0, 3000, 20_000])) : RICH,
    })),
  };
}
