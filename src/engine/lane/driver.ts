import type { Answer, Command } from '../../core/command.ts';
import { BackendError, reasonOf } from '../../core/errors.ts';
import { pausesOf } from '../../core/lane.ts';
import type { Candidate } from '../../core/routing.ts';
import { hasElapsed } from '../../core/time.ts';
import type { Wallet } from '../../core/wallet.ts';
import { isSweep, type Withdrawal } from '../../core/withdrawal.ts';
import { type Lease, LeaseLost, markChecked } from '../../store/lanes.ts';
import { giveUpLane } from '../../store/leases.ts';
import { type Context, TOPICS } from '../context.ts';
import { Alarm, type Job } from '../job.ts';
import { takeTied } from '../treasury/tied.ts';
import { candidateOf, MAX_OFFERS } from './candidate.ts';
import { Funds } from './funds.ts';
import { HeldLane } from './held-lane.ts';
import { answerCommands, obey } from './obey.ts';
import { type Opened, open } from './open.ts';
import { noOrders } from './orders.ts';
import { freeSlots } from './prepare.ts';
import { type Occasion, reconcile } from './reconcile.ts';
import { boostOverdue } from './replace.ts';
import { resend, send } from './send.ts';
import { Timetable } from './timetable.ts';
import { watch } from './watch.ts';

/** Drives one lane, for any backend. Everything that it does happens in turn, in `step`. */
export class LaneDriver implements Job {
  readonly name: string;
  readonly alarm = new Alarm();
  readonly funds = new Funds();
  readonly orders = noOrders();
  /** Given by the router and not yet stored. They are still in the queue, should this process die. */
  offers: Withdrawal[] = [];

  readonly #context: Context;
  readonly #due: Timetable;
  #lane: HeldLane | undefined;
  /** The chain's other lanes wait for this one until it has passed, or is `excused`. */
  #checked: 'not-yet' | 'excused' | 'yes' = 'not-yet';
  #busyAt: number | undefined;
  #lastTurn = 0;

  constructor(
    context: Context,
    readonly wallet: Wallet,
    readonly lease: Lease,
  ) {
    this.name = `lane ${wallet.chain.settings.id}:${wallet.name}`;
    this.#context = context;
    this.#due = new Timetable(wallet.chain.settings, context);
  }

  /** Undefined while it takes no work. */
  candidate(): Candidate | undefined {
    const lane = this.#lane;
    if (!lane || !this.#isTakingWork(lane)) return undefined;
    const turn = { resting: this.#due.isAhead('rest'), lastTurn: this.#lastTurn };
    return candidateOf(lane, this.funds, this.offers, turn);
  }

  offer(withdrawals: readonly Withdrawal[], turn: number): void {
    this.offers = [...this.offers, ...withdrawals];
    this.#lastTurn = turn;
    this.alarm.ring();
  }

  /** Withdrawals are waiting for money, so the wallet is worth reading soon. */
  wantFunds(): void {
    if (this.#due.hasten('funds', this.funds.readAt ?? 0, 2)) this.alarm.ring();
  }

  /** A provider says that something happened. */
  lookSoon(): void {
    if (this.#lane?.slots.length && this.#due.hasten('watch', this.#context.clock.now(), 0))
      this.alarm.ring();
  }

  async step(): Promise<number | null> {
    const { database, cues } = this.#context;
    if (this.orders.leave) {
      this.#returnOffers(this.offers.length);
      if (this.orders.leave === 'hand-over') await giveUpLane(database, this.lease);
      cues.announce(TOPICS.roster);
      return null;
    }
    try {
      this.#lane ??= await HeldLane.load(this.#context, this.wallet, this.lease);
      await this.#work(this.#lane);
      if (this.#checked !== 'yes') return this.#due.until('check');
      return this.offers.length > 0 ? 0 : this.#due.until();
    } catch (error) {
      // A failed commit may have succeeded, so nothing in memory can be trusted.
      this.#lane = undefined;
      this.funds.readAt = undefined;
      this.#due.now('watch', 'funds');
      this.#returnOffers(this.offers.length);
      if (!(error instanceof LeaseLost)) throw error;
      this.orders.leave = 'lost';
      return 0;
    }
  }

  async #work(lane: HeldLane): Promise<void> {
    const due = this.#due;
    if (this.#checked !== 'yes' && !due.isAhead('check')) await this.#check(lane);
    if (this.orders.commanded) await this.#obey(lane);
    if (this.#checked !== 'yes') return;

    if (due.take('watch')) await this.#watch(lane);
    if (due.take('rest')) this.#nudgeRouter();
    if (this.orders.tied && this.offers.length === 0) await this.#takeTied(lane);
    if (this.offers.length > 0) await this.#open(lane);
    if (due.take('funds')) await this.#readFunds(lane);
    if (due.take('reconcile')) await this.#reconcile(lane);
  }

  /** Nothing is signed, resent or released until the lane has been compared with its chain. */
  async #check(lane: HeldLane): Promise<void> {
    // Failing in an outage of the whole chain is no excuse: once that ends, the first lane to pass
    // would pay again what this one has forgotten paying.
    const excusable = this.orders.peerChecked;
    const problem = await lane.survive('could not check the lane', async () => {
      await lane.sender.check();
      await watch(lane, lane.slots, true);
      await reconcile(lane, this.#occasion(lane, true));
    });
    const passed = problem === null;
    // Before it counts as checked, so that the chain's first withdrawals find every lane ready.
    if (passed) await this.#readFunds(lane);
    else await lane.noteProblem(problem);
    if (passed || excusable) {
      if (this.#checked === 'not-yet') {
        await markChecked(this.#context.database, this.lease);
        this.#context.cues.announce(TOPICS.roster);
      }
      this.#checked = passed ? 'yes' : 'excused';
    }
    if (!passed) return this.#due.backOff('check');
    this.#due.take('check');
    this.#due.now('watch');
    this.#due.nextReconciliation();
  }

  async #watch(lane: HeldLane, everything = false): Promise<void> {
    const due = this.#due;
    const roomBefore = this.#isTakingWork(lane) && freeSlots(lane);
    // Those in review are looked at less often: they may stay for days.
    const reviewsToo = everything || !due.isAhead('reviews');
    const watched = lane.slots.filter(({ progress }) => reviewsToo || progress !== 'closed');
    const watchedAt = lane.now;
    if (lane.slots.length > 0) this.#busyAt = watchedAt;

    const ended = await watch(lane, watched, false);
    this.funds.noteEnded(ended);
    await resend(lane);
    if (this.orders.chainChecked && !due.isAhead('boost')) {
      const problem = await lane.tolerate('could not boost', async () => {
        if (await boostOverdue(lane, this.funds, watchedAt)) due.inPolls('boost', 2);
      });
      if (problem) due.inPolls('boost', 4);
    }
    // A webhook that came during this look may be about something newer, and keeps its turn.
    if (lane.slots.length > 0 || lane.state.condition.health !== 'NORMAL') {
      due.hasten('watch', lane.now, 1);
    }
    if (lane.slots.length > 0 && reviewsToo) due.inPolls('reviews', 5);
    if (roomBefore !== (this.#isTakingWork(lane) && freeSlots(lane))) this.#nudgeRouter();
  }

  async #takeTied(lane: HeldLane): Promise<void> {
    this.orders.tied = false;
    if (!this.orders.chainChecked || this.#due.isAhead('rest')) return;
    const tied = await takeTied(lane, this.funds);
    this.offers = [...tied, ...this.offers];
    this.wantFunds();
  }

  async #open(lane: HeldLane): Promise<void> {
    const offered = this.offers;
    if (!(this.#isTakingWork(lane) || offered.every(isSweep)) || freeSlots(lane) === 0)
      return this.#returnOffers(offered.length);
    const opened = await open(lane, this.funds, offered);
    const stored = opened.slots.reduce((count, { size }) => count + size, 0);
    this.offers = this.offers.slice(offered.length);
    this.#restAfter(opened);
    // The gate may know of a pause or a recovery that this process has yet to hear of.
    if (stored === 0) this.#context.cues.nudge(TOPICS.roster);
    this.#due.hasten('watch', lane.now, 1);
    this.#due.hasten('funds', lane.now, 10);
    if (stored < offered.length || offered.length >= MAX_OFFERS / 2) this.#nudgeRouter();
    // After a doubtful send the lane must learn more before it opens another slot.
    if (!(await send(lane, opened.slots))) await this.#watch(lane);
  }

  /** A lane that could store nothing would be offered the same work again at once. */
  #restAfter({ slots, refusals }: Opened): void {
    const setbacks = refusals.filter(({ retry }) => retry !== 'never');
    if (slots.length > 0) this.#due.forgive('rest');
    else if (setbacks.some(({ retry }) => retry === 'elsewhere')) this.#due.backOff('rest');
    else if (setbacks.length > 1 || setbacks[0]?.retry === 'next') this.#due.inPolls('rest', 1);
  }

  async #readFunds(lane: HeldLane): Promise<void> {
    const problem = await lane.survive('could not read balances', async () => {
      const first = this.funds.readAt === undefined;
      const funds = await this.funds.refresh(lane);
      if (!funds) return this.#due.inPolls('funds', 2);
      const stored = lane.state.funds;
      const changed = Object.entries(funds).some(
        ([asset, { balance, spendable }]) =>
          stored[asset]?.balance !== balance || stored[asset].spendable !== spendable,
      );
      if (changed) await lane.commit(false, async () => ({ state: { funds } }));
      if (this.funds.drawnOn) this.#due.inPolls('funds', 10);
      if (changed || first) this.#nudgeRouter();
    });
    if (problem) this.#due.inPolls('funds', 2);
    await lane.noteProblem(problem);
  }

  async #reconcile(lane: HeldLane): Promise<void> {
    this.#due.nextReconciliation();
    await lane.tolerate('could not reconcile', async () => {
      // A replacement that was made at the provider must be stored before history shows it.
      if (lane.slots.length > 0) await this.#watch(lane);
      await reconcile(lane, this.#occasion(lane, false));
    });
    // Also after a failure, since this is the reading that notices an outage begin and end.
    this.#due.now('funds');
  }

  async #obey(lane: HeldLane): Promise<void> {
    this.orders.commanded = false;
    await answerCommands(lane, (command) => this.#carryOut(lane, command));
  }

  async #carryOut(lane: HeldLane, command: Command): Promise<Answer> {
    if (this.#checked !== 'yes') {
      return {
        failed: {
          code: 'lane_unavailable',
          message: 'The lane has not been able to reach its backend',
        },
      };
    }
    try {
      await this.#watch(lane, true);
      const answer = await obey(lane, this.funds, command, this.#occasion(lane, false));
      this.#due.now('funds', 'watch');
      return answer;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      // That reading is what shows an outage as the lane's problem.
      this.#due.now('funds');
      return { failed: reasonOf(error) };
    }
  }

  #occasion({ slots, settings, state, now }: HeldLane, opening: boolean): Occasion {
    // Unless the lane is new, another process may have ended a slot a moment ago.
    this.#busyAt ??= state.reconciledAt === null ? Number.NEGATIVE_INFINITY : now;
    return {
      opening,
      quiet: slots.length === 0 && hasElapsed(settings.stuckAfterMs, this.#busyAt, now),
    };
  }

  #isTakingWork({ state }: HeldLane): boolean {
    const { pausedByOperator, leave } = this.orders;
    const ready = this.#checked === 'yes' && this.funds.readAt !== undefined && !leave;
    return ready && pausesOf({ ...state, pausedByOperator }).length === 0;
  }

  #returnOffers(count: number): void {
    this.offers = this.offers.slice(count);
    if (count > 0) this.#nudgeRouter();
  }

  #nudgeRouter(): void {
    this.#context.cues.nudge(TOPICS.queue(this.wallet.chain.settings.id));
  }
}
