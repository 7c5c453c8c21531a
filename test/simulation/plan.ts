import type { Dice } from './machine/dice.ts';

export const DECIMALS = 2;
/** From a chain's units to the ledger's scale. */
export const SCALE = 10n ** 16n;
/** In units, like every sum in the world. */
export const FEE = 3n;
export const MAX_NETWORK_FEE = 200n;
export const RICH = 10_000_000n;

export const KINDS = ['nonce', 'seqno', 'blockhash', 'objects', 'provider'] as const;

/** Each fault's chance, at its worst, whenever there is an occasion for it. */
export const FAULTS = {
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

export type Fault = keyof typeof FAULTS;
export const FAULT_NAMES = Object.keys(FAULTS) as Fault[];

export type Plan = ReturnType<typeof drawPlan>;
export type ChainPlan = ReturnType<typeof drawChain>;

/**
 * A run's deployment and its weather. Each run leaves out about half of the faults, because with
 * all of them at once the common ones would keep the rare ones from mattering.
 */
export function drawPlan(dice: Dice) {
  const processes = dice.pick([1, 1, 2, 2, 3]);
  const rates = FAULT_NAMES.map((fault) => [fault, dice.pick([0, 0, 0.3, 1]) * FAULTS[fault]]);
  return {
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
