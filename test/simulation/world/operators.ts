import { askLane } from '../../../src/engine/ask-lanes.ts';
import { TOPICS } from '../../../src/engine/context.ts';
import { resolveReview } from '../../../src/engine/review.ts';
import { createFreeze, liftFreeze } from '../../../src/store/freezes.ts';
import { findLane, setOperatorPause } from '../../../src/store/lanes.ts';
import type { LaneFact, WithdrawalFact } from '../checker/facts.ts';
import type { Services } from '../machine/process.ts';
import type { Run } from '../run.ts';
import { USERS } from './clients.ts';
import { COIN } from './network.ts';

const SIGNOFF = { actor: 'operator', note: 'simulated' };

/** People, doing what the API's routes do. They meddle in the storm, and then only do their duty. */
export class Operators {
  readonly #busy = new Set<string>();

  constructor(private readonly run: Run) {}

  /** Called each second of the storm. */
  meddle(): void {
    const { run } = this;
    const { dice, checker } = run;
    for (const { id: withdrawalId, lane_id, outcome } of checker.withdrawals.values()) {
      if (lane_id === null || outcome !== 'pending') continue;
      const type = (['boost', 'drop'] as const).find((fault) => run.strikes(fault, 0.3));
      if (!type) continue;
      checker.meddled.add(withdrawalId);
      const command = { type, withdrawalId, ceilingUnits: dice.pick([null, '400']), ...SIGNOFF };
      this.#soon(({ context }) => askLane(context, lane_id, command));
    }
    const lane = dice.pick([...checker.lanes.values()]);
    if (lane && run.strikes('pause')) this.#soon(pausing(lane, true));
    if (run.strikes('operator freeze')) {
      const part = [
        { chain: dice.pick(run.plan.chains).id },
        { asset: COIN },
        { userId: USERS[0] },
      ];
      const scope = { chain: null, asset: null, userId: null, ...dice.pick([{}, ...part]) };
      this.#soon(async ({ context: { database, clock, cues } }) => {
        await createFreeze(database, scope, SIGNOFF, clock.now());
        cues.announce(TOPICS.roster);
      });
    }
  }

  /**
   * Undoes their own pauses and freezes, and answers what the design leaves to people. The checker
   * has already refused any review or alarm for which the world gave no cause.
   */
  async attend(): Promise<void> {
    const { run } = this;
    const { lanes, freezes, withdrawals } = run.checker;
    for (const lane of lanes.values()) {
      if (lane.paused_by_operator) this.#once(`resume ${lane.id}`, pausing(lane, false));
    }
    for (const { id, lifted } of freezes.values()) {
      if (lifted) continue;
      this.#once(`lift ${id}`, async ({ context: { database, clock, cues } }) => {
        await liftFreeze(database, id, SIGNOFF, clock.now());
        cues.announce(TOPICS.roster);
      });
    }
    for (const withdrawal of withdrawals.values()) {
      if (withdrawal.status === 'NEEDS_REVIEW') this.#resolve(withdrawal);
    }
    if (!run.wasRestored && run.robbed.size === 0) return;
    const alarmed = await run.server.inspect((postgres) =>
      postgres.rows(`select id, chain, address from lanes
        where unreconciled or id in (select lane_id from recoveries) order by id`),
    );
    for (const { id, chain, address } of alarmed) {
      const expectedNonce = run.networkOf(chain).tip.count(address);
      this.#once(`sync ${id}`, ({ context }) =>
        askLane(context, id, { type: 'sync', expectedNonce, ...SIGNOFF }),
      );
    }
  }

  /** Approvers are honest, and read the chain. */
  #resolve({ id: withdrawalId, review_id, slot_id }: WithdrawalFact): void {
    const [credit] = this.run.checker.creditsTo(withdrawalId);
    if (!credit && slot_id) return;
    const outcome = credit ? 'paid' : 'pending';
    const view = { withdrawalId, reviewId: review_id ?? '', txHash: credit?.hash ?? null };
    this.#once(`resolve ${withdrawalId}`, async ({ context }) => {
      const first = await resolveReview(context, { ...view, outcome, actor: 'first', note: null });
      if (this.run.checker.withdrawals.get(withdrawalId)?.status !== 'NEEDS_REVIEW') return first;
      return resolveReview(context, { ...view, outcome, actor: 'second', note: null });
    });
  }

  #soon(work: (services: Services) => Promise<unknown>): void {
    const { run } = this;
    const act = () => void (run.stormy && run.call(work));
    run.scheduler.after(run.dice.between(0, 999), run.scheduler.world, act);
  }

  #once(task: string, work: (services: Services) => Promise<unknown>): void {
    if (this.#busy.has(task)) return;
    this.#busy.add(task);
    void this.run.call(work).then((answer) => {
      this.run.note(`operator: ${task} ${JSON.stringify(answer) ?? ''}`);
      this.#busy.delete(task);
    });
  }
}

function pausing({ id }: LaneFact, paused: boolean) {
  return async ({ context: { database, clock, cues } }: Services): Promise<void> => {
    const lane = await findLane(database, id);
    if (lane) await setOperatorPause(database, lane, paused, SIGNOFF, clock.now());
    cues.announce(TOPICS.roster);
  };
}
