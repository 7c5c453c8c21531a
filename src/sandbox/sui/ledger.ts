import { randomBytes } from 'node:crypto';
import { GrpcStatusCode } from '@mysten/sui/grpc';
import { toBase58 } from '@mysten/sui/utils';
import { type Effects, execute, storageCost } from './execute.ts';
import { Status } from './grpc-web.ts';
import { type CoinObject, hashOf, objectDigest, State } from './state.ts';
import type { ObjectRef, Submission } from './submission.ts';
import { type Conditions, validate } from './validate.ts';

export interface Executed extends Effects {
  /** It may still be open: nodes show a transaction only once they have its checkpoint. */
  checkpoint: number;
}

/** The validators: they execute at once, and gather what they executed into checkpoints. */
export class Ledger {
  readonly state = new State();
  readonly transactions: Executed[] = [];
  readonly denied = new Set<string>();
  /** The newest certified checkpoint. */
  height = 0;
  /** Nodes have forgotten the transactions before this checkpoint. */
  prunedBelow = 0;
  /** How many times a second transaction was offered for one version of an object. */
  equivocations = 0;

  readonly #faucet = `0x${hashOf('faucet').toString('hex')}`;
  readonly #epochs = [{ firstCheckpoint: 0, gasPrice: 1000n }];
  readonly #byDigest = new Map<string, Executed>();
  readonly #claims = new Map<string, string>();
  readonly #waiting = new Map<string, Submission>();
  #held = false;

  constructor(readonly chainId = toBase58(randomBytes(32))) {}

  get epoch(): number {
    return this.#epochs.length - 1;
  }

  epochAt(checkpoint: number): number {
    return this.#epochs.findLastIndex((epoch) => epoch.firstCheckpoint <= checkpoint);
  }

  gasPriceIn(epoch: number): bigint {
    return this.#epochs[epoch]?.gasPrice ?? 0n;
  }

  conditions(at = Infinity): Conditions {
    const epoch = this.epochAt(at);
    return { state: this.state, at, epoch, gasPrice: this.gasPriceIn(epoch), denied: this.denied };
  }

  transaction(digest: string): Executed | undefined {
    return this.#byDigest.get(digest);
  }

  checkpoint(): void {
    this.height += 1;
  }

  /** Certifies the epoch's last checkpoint and the next one's first. */
  endEpoch(gasPrice = this.gasPriceIn(this.epoch)): void {
    this.height += 2;
    this.#epochs.push({ firstCheckpoint: this.height, gasPrice });
  }

  /** Undefined while it is held. Handing in an executed transaction returns its effects again. */
  submit(submission: Submission): Executed | undefined {
    const known = this.transaction(submission.digest);
    if (known) return known;
    this.#claim(submission);
    if (!this.#held) return this.#commit(execute(submission, this.conditions()));
    validate(submission, this.conditions());
    this.#waiting.set(submission.digest, submission);
    return undefined;
  }

  /** Like `submit`, for a transaction whose objects come from `refAfterWaiting`. */
  submitAfterWaiting(submission: Submission): void {
    if (this.#held) this.#waiting.set(submission.digest, submission);
    else this.submit(submission);
  }

  /** The reference that a coin will have once the held transactions have run. */
  refAfterWaiting({ id, version, digest }: CoinObject): ObjectRef {
    let ref = { objectId: id, version: String(version), digest };
    for (const { objects, lamport, digest: writer } of this.#waiting.values()) {
      if (!objects.some((one) => one.objectId === id && one.version === ref.version)) continue;
      ref = { objectId: id, version: String(lamport), digest: objectDigest(id, lamport, writer) };
    }
    return ref;
  }

  /** On release, the first to have arrived wins any conflict. */
  hold(held: boolean): void {
    this.#held = held;
    if (held) return;
    for (const submission of this.#waiting.values()) {
      try {
        this.#commit(execute(submission, this.conditions()));
      } catch (error) {
        if (!(error instanceof Status) || error.code !== GrpcStatusCode.INVALID_ARGUMENT)
          throw error;
      }
    }
    this.evict();
  }

  evict(): void {
    this.#waiting.clear();
  }

  /** Gives new coins, or with none, `toAddressBalance` alone. */
  mint(owner: string, type: string, coins: bigint[], toAddressBalance = 0n): void {
    const digest = toBase58(hashOf(this.chainId, 'mint', this.transactions.length));
    const objects = coins.map((balance, index) => {
      const id = `0x${hashOf(digest, index).toString('hex')}`;
      const ref = { id, version: 1n, digest: objectDigest(id, 1n, digest) };
      const after = { ...ref, owner, type, balance, storagePaid: storageCost(type) };
      return { id, before: undefined, after };
    });
    this.#commit({
      digest,
      sender: this.#faucet,
      epoch: this.epoch,
      abort: undefined,
      gas: { computationCost: 0n, storageCost: 0n, storageRebate: 0n },
      objects,
      funds: [{ address: owner, type, units: toAddressBalance }],
    });
  }

  #claim({ digest, objects, expiration }: Submission): void {
    // An expired transaction has no claim, and an epoch's end releases every other.
    if ((expiration.Epoch ?? Infinity) < this.epoch) return;
    const keys = objects.map((ref) => `${this.epoch}/${ref.objectId}/${ref.version}`);
    if (keys.some((key) => (this.#claims.get(key) ?? digest) !== digest)) this.equivocations += 1;
    for (const key of keys) this.#claims.set(key, digest);
  }

  #commit(effects: Effects): Executed {
    const executed = { ...effects, checkpoint: this.height + 1 };
    this.state.apply(effects.objects, effects.funds, executed.checkpoint);
    this.transactions.push(executed);
    this.#byDigest.set(executed.digest, executed);
    return executed;
  }
}
