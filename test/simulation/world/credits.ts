import { POLICY, RICH } from '../plan.ts';
import type { Run } from '../run.ts';
import { USERS, WHALE, WHALE_UNITS } from './clients.ts';
import { amountOf, type KeyName } from './config.ts';
import { COIN, TOKEN } from './network.ts';

export interface Movement {
  userId: string;
  asset: string;
  /** Below zero for a debit. */
  units: bigint;
  /** The votes that it gets if it waits for approvers, in order. */
  votes: [KeyName, 'approve' | 'reject'][];
  /** Whether the rules say that it must move the balance. */
  counts: boolean;
}

const approvals = (...names: KeyName[]): Movement['votes'] => names.map((one) => [one, 'approve']);

/** The exchange's own ledger, which credits and debits its users. */
export class Credits {
  /** By request id. */
  readonly movements = new Map<string, Movement>();

  constructor(private readonly run: Run) {}

  /** The users' opening balances. One runs out, so that requests race for what is left. */
  async open(): Promise<void> {
    if (this.run.plan.balances === 'external') return;
    const load = BigInt(this.run.plan.load);
    const rich = USERS.flatMap((userId) => [COIN, TOKEN].map((asset) => ({ userId, asset })));
    await Promise.all([
      ...rich.map(({ userId, asset }) =>
        this.add(userId, asset, userId === 'cy' && asset === TOKEN ? 6000n * load : RICH),
      ),
      this.add(WHALE, TOKEN, 2n * WHALE_UNITS),
    ]);
  }

  async play(): Promise<void> {
    const { dice, plan, scheduler } = this.run;
    if (!plan.has.credits || plan.balances === 'external') return;
    for (let left = 12; left > 0; left--) {
      void this.#place(this.#draw());
      await scheduler.sleep(dice.between(0, plan.stormMs / 8));
    }
  }

  add(userId: string, asset: string, units: bigint): Promise<void> {
    return this.#place({ userId, asset, units, votes: [], counts: true });
  }

  /** After a restore, not knowing what was lost. */
  repeatAll(): void {
    for (const [name, movement] of this.movements) void this.#ask(name, movement);
  }

  #draw(): Movement {
    const { run } = this;
    const { dice } = run;
    const small = BigInt(dice.between(1, 500));
    const plain = { userId: dice.pick(USERS), asset: COIN, votes: [], counts: true };
    const large = { ...plain, units: POLICY.coinCreditAbove + small, counts: false };
    if (run.strikes('improper vote on a credit')) {
      return { ...large, votes: approvals('first', dice.pick(['first', 'ledger'] as const)) };
    }
    return dice.pick<Movement>([
      { ...plain, units: small },
      { ...plain, units: -small },
      { ...plain, asset: TOKEN, units: -3n * RICH, counts: false },
      { ...large, votes: approvals('first', 'second'), counts: true },
      {
        ...large,
        votes: [
          ['first', 'approve'],
          ['third', 'reject'],
        ],
      },
    ]);
  }

  #place(movement: Movement): Promise<void> {
    const name = `movement-${this.movements.size}`;
    this.movements.set(name, movement);
    if (this.run.strikes('duplicate request')) void this.#ask(name, movement);
    return this.#ask(name, movement);
  }

  async #ask(requestId: string, { userId, asset, units, votes }: Movement): Promise<void> {
    const { run } = this;
    const body = { requestId, userId, asset, amount: amountOf(units < 0n ? -units : units) };
    const restores = run.wasRestored;
    const answer = await run.insist('ledger', units < 0n ? 'createDebit' : 'createCredit', {
      body,
    });
    if (answer.status === 400 || answer.status === 409)
      run.fail('a good request was refused', requestId);
    if (answer.status !== 202) return;
    for (const [approver, ruling] of votes) {
      // What they were looking at is gone, and will be put before them again.
      if (run.wasRestored !== restores) return;
      const input = { params: { id: answer.body.id }, body: { note: 'simulated' } };
      await run.insist(approver, `${ruling}Movement`, input);
    }
  }
}
