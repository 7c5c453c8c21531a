import { BackendError, type Reason, reasonOf } from '../../core/errors.ts';
import { Alarm, type Job } from '../../db/job.ts';
import { TOPICS } from '../../db/wakeups.ts';
import type { PaymentContext } from '../context.ts';
import { type Lease, LeaseLost, markChecked } from '../queries/lanes.ts';
import type { ReconciliationQueries } from '../queries/reconciliation.ts';
import { giveUpLane } from '../queries/roster.ts';
import type { Answer, Command } from '../rules/command.ts';
import { assetStopped, pausesOf } from '../rules/lane.ts';
import {
  type Assignment,
  type CheckResult,
  isAccepted,
  type Permissions,
  permissionsOf,
} from '../rules/permissions.ts';
import type { Candidate } from '../rules/routing.ts';
import type { Wallet } from '../rules/wallet.ts';
import type { Withdrawal } from '../rules/withdrawal.ts';
import { candidateOf, MAX_OFFERS } from './candidate.ts';
import { answerCommands, type CommandHandlers, runCommand } from './commands.ts';
import { Funds } from './funds.ts';
import { LeasedLane } from './leased-lane.ts';
import { type Opened, openSlots } from './open-slots.ts';
import { freeSlots } from './prepare.ts';
import { Problems } from './problems.ts';
import { readFunds } from './read-funds.ts';
import { reconcile } from './reconcile.ts';
import { replaceOverdue } from './replace.ts';
import { Schedule } from './schedule.ts';
import { resend, send } from './send.ts';
import { checkSigner } from './signer.ts';
import { watch } from './watch.ts';

const UNCHECKED: Reason = {
  code: 'lane_unavailable',
  message: 'The lane has not been able to reach its backend',
};

/** What a driver asks of its worker. */
export interface LaneHolder {
  readonly commands: CommandHandlers;
  readonly reconciliations: ReconciliationQueries;
  assignmentOf(lease: Lease): Assignment | undefined;
}

/** Drives one lane, for any backend. Everything that it does happens in turn, in `step`. */
export class LaneDriver implements Job {
  readonly name: string;
  readonly alarm = new Alarm();
  readonly funds = new Funds();

  readonly #context: PaymentContext;
  readonly #holder: LaneHolder;
  readonly #schedule: Schedule;
  readonly #problems = new Problems();
  #lane: LeasedLane | undefined;
  #check: CheckResult = 'pending';
  #offers: readonly Withdrawal[] = [];
  #lastTurn = 0;
  /** The assignment whose commands it has taken. */
  #answered: Assignment | undefined;
  #leaseLost = false;

  constructor(
    context: PaymentContext,
    holder: LaneHolder,
    readonly wallet: Wallet,
    readonly lease: Lease,
    /** This process drove the lane until a reload, so what is unexplained starts no recovery. */
    private readonly resumed = false,
  ) {
    this.name = `lane ${wallet.chain.settings.id}:${wallet.name}`;
    this.#context = context;
    this.#holder = holder;
    this.#schedule = new Schedule(wallet.chain.settings, context);
  }

  /** Given by the router and not yet stored. They are still in the queue, should this process die. */
  get offers(): readonly Withdrawal[] {
    return this.#offers;
  }

  get permissions(): Permissions {
    const assignment = this.#leaseLost ? undefined : this.#holder.assignmentOf(this.lease);
    const pausedByOperator = assignment?.pausedByOperator ?? false;
    const problem = this.#problems.worst(this.wallet);
    return permissionsOf({
      assignment,
      check: this.#check,
      pauses: this.#lane ? pausesOf({ ...this.#lane.state, pausedByOperator, problem }) : [],
      fundsKnown: this.funds.readAt !== undefined,
      signerOpen: !this.wallet.unopened,
    });
  }

  /** Undefined while it cannot sign. */
  candidate(): Candidate | undefined {
    const { accepts } = this.permissions;
    if (!this.#lane || !accepts) return undefined;
    const coolingDown = this.#schedule.isDueLater('cooldown');
    return candidateOf(this.#lane, this.#offers, {
      accepts,
      coolingDown,
      lastTurn: this.#lastTurn,
    });
  }

  offer(withdrawals: readonly Withdrawal[], turn: number): void {
    this.#offers = [...this.#offers, ...withdrawals];
    this.#lastTurn = turn;
    this.alarm.ring();
  }

  /** Withdrawals are waiting for money, so the wallet is worth reading soon. */
  readFundsSoon(): void {
    if (this.#schedule.bringForward('funds', this.funds.readAt ?? 0, 2)) this.alarm.ring();
  }

  /** A provider says that something happened. */
  watchSoon(): void {
    const now = this.#context.clock.now();
    if (this.#lane?.slots.length && this.#schedule.bringForward('watch', now, 0)) this.alarm.ring();
  }

  async step(): Promise<number | null> {
    const { database, wakeups } = this.#context;
    const { lease } = this.permissions;
    if (lease !== 'keep') {
      this.#returnOffers();
      if (lease === 'hand-over') await giveUpLane(database, this.lease);
      wakeups.announce(TOPICS.roster);
      return null;
    }
    try {
      this.#lane ??= await LeasedLane.load(
        this.#context,
        this.wallet,
        this.lease,
        this.funds,
        this.#holder.reconciliations,
      );
      await this.#work(this.#lane);
      await this.#saveProblem(this.#lane);
      if (this.#check !== 'passed') return this.#schedule.msUntil('signer', 'check');
      return this.#offers.length > 0 ? 0 : this.#schedule.msUntil();
    } catch (error) {
      // A failed commit may have succeeded, so nothing in memory can be trusted.
      this.#lane = undefined;
      this.funds.readAt = undefined;
      this.#schedule.runNow('signer', 'watch', 'funds');
      this.#returnOffers();
      if (!(error instanceof LeaseLost)) throw error;
      this.#leaseLost = true;
      return 0;
    }
  }

  async #work(lane: LeasedLane): Promise<void> {
    const schedule = this.#schedule;
    if (schedule.takeIfDue('signer')) await this.#checkSigner(lane);
    if (this.#check !== 'passed' && !schedule.isDueLater('check')) await this.#firstCheck(lane);
    const assignment = this.#holder.assignmentOf(this.lease);
    if (assignment?.hasCommands && assignment !== this.#answered) {
      this.#answered = assignment;
      await answerCommands(lane, (command) => this.#answer(lane, command));
    }
    if (!this.permissions.watch) return;

    if (schedule.takeIfDue('watch')) await this.#watch(lane);
    if (schedule.takeIfDue('cooldown')) this.#wakeRouter();
    if (this.#offers.length > 0) await this.#pay(lane);
    if (schedule.takeIfDue('funds')) await this.#readFunds(lane);
    if (schedule.takeIfDue('reconcile')) await this.#reconcile(lane);
  }

  async #checkSigner(lane: LeasedLane): Promise<void> {
    const { unopened, checkSigner: canBeAsked } = this.wallet;
    if (!unopened && !canBeAsked) return;
    this.#problems.signer = await lane.catchAdapterError('cannot sign', () => checkSigner(lane));
    if (this.#problems.signer) this.#schedule.backOff('signer');
    else this.#schedule.resetBackoff('signer');
    if (!unopened || this.wallet.unopened) return;
    if (this.#check !== 'passed') this.#schedule.runNow('check');
    this.#wakeRouter();
  }

  /** Nothing is signed, resent or released until the lane has been compared with its chain. */
  async #firstCheck(lane: LeasedLane): Promise<void> {
    // Failing in an outage of the whole chain is no excuse: once that ends, the first lane to pass
    // would pay again what this one has forgotten paying.
    const excusable = this.#holder.assignmentOf(this.lease)?.peerChecked;
    this.#problems.check = await lane.catchAdapterError('could not check the lane', async () => {
      await lane.sender.check();
      await watch(lane, lane.slots, true);
      await reconcile(lane, !this.resumed);
    });
    const passed = this.#problems.check === null;
    // Before it counts as checked, so that the chain's first withdrawals find every lane ready.
    if (passed) await this.#readFunds(lane);
    await this.#saveProblem(lane);
    if (passed || excusable) {
      if (this.#check === 'pending') {
        await markChecked(this.#context.database, this.lease);
        this.#context.wakeups.announce(TOPICS.roster);
      }
      this.#check = passed ? 'passed' : 'excused';
    }
    if (!passed) return this.#schedule.backOff('check');
    this.#schedule.cancel('check');
    this.#schedule.runNow('watch');
    this.#schedule.nextReconciliation();
    this.#wakeRouter();
  }

  async #watch(lane: LeasedLane, everything = false): Promise<void> {
    const schedule = this.#schedule;
    const roomBefore = `${this.permissions.accepts} ${freeSlots(lane)}`;
    // Those in review are looked at less often: they may stay for days.
    const reviewsToo = everything || !schedule.isDueLater('reviews');
    const watched = lane.slots.filter(({ progress }) => reviewsToo || progress !== 'closed');
    const watchedAt = lane.now;
    if (lane.slots.length > 0) lane.busyAt = watchedAt;

    this.funds.noteEnded(await watch(lane, watched, false));
    await resend(lane, this.permissions);
    if (this.permissions.replace && !schedule.isDueLater('boost')) {
      const problem = await lane.catchBackendError('could not boost', async () => {
        if (await replaceOverdue(lane, watchedAt)) schedule.inPolls('boost', 2);
      });
      if (problem) schedule.inPolls('boost', 4);
    }
    // A webhook that came during this watch may be about something newer, so its time stands.
    if (lane.slots.length > 0 || lane.state.condition.health === 'RECOVERED') {
      schedule.bringForward('watch', lane.now, 1);
    }
    if (lane.slots.length > 0 && reviewsToo) schedule.inPolls('reviews', 5);
    if (roomBefore !== `${this.permissions.accepts} ${freeSlots(lane)}`) this.#wakeRouter();
  }

  async #pay(lane: LeasedLane): Promise<void> {
    const offered = this.#offers;
    const { accepts } = this.permissions;
    if (freeSlots(lane) === 0 || !offered.every((one) => isAccepted(one, accepts))) {
      return this.#returnOffers();
    }
    const opened = await openSlots(lane, offered);
    const stored = opened.slots.reduce((count, { withdrawals }) => count + withdrawals.length, 0);
    this.#offers = this.#offers.slice(offered.length);
    this.#noteRefusals(lane, opened);
    // The gate may know of a pause or a recovery that this process has yet to hear of.
    if (stored === 0) this.#context.wakeups.announceLocally(TOPICS.roster);
    this.#schedule.bringForward('watch', lane.now, 1);
    this.#schedule.bringForward('funds', lane.now, 10);
    if (stored < offered.length || offered.length >= MAX_OFFERS / 2) this.#wakeRouter();
    // After a send with no clear answer, the lane must look it up before it opens another slot.
    if (!(await send(lane, opened.slots))) await this.#watch(lane);
  }

  /** A lane that could store nothing cools down, or it would be offered the same work at once. */
  #noteRefusals({ now }: LeasedLane, { slots, refusals }: Opened): void {
    const schedule = this.#schedule;
    const passing = refusals.filter(({ retry }) => retry !== 'never');
    const failure = passing.find(({ retry }) => retry === 'elsewhere');
    if (slots.length > 0) {
      this.#problems.prepared();
      schedule.resetBackoff('cooldown');
    } else if (failure) {
      this.#problems.failedToPrepare(failure.reason, now);
      schedule.backOff('cooldown');
      schedule.bringForward('signer', now, 1);
    } else if (passing.length > 1 || passing[0]?.retry === 'next') schedule.inPolls('cooldown', 1);
  }

  async #readFunds(lane: LeasedLane): Promise<void> {
    const schedule = this.#schedule;
    this.#problems.balances = await lane.catchAdapterError('could not read balances', async () => {
      const reading = await readFunds(lane);
      if (reading === 'stale') return schedule.inPolls('funds', 2);
      if (this.funds.hasUnsettledSpending) schedule.inPolls('funds', 10);
      if (reading === 'changed') this.#wakeRouter();
    });
    this.#problems.assets = assetStopped([...this.funds.faults.values()]);
    this.#problems.refresh(lane.sender, lane.settings.reconcileIntervalMs, lane.now);
    if (this.#problems.balances) schedule.inPolls('funds', 2);
  }

  async #reconcile(lane: LeasedLane): Promise<void> {
    this.#schedule.nextReconciliation();
    await lane.catchBackendError('could not reconcile', async () => {
      // A replacement that was made at the provider must be stored before history shows it.
      if (lane.slots.length > 0) await this.#watch(lane);
      await reconcile(lane);
    });
    // Also after a failure, since these are what notice an outage of an idle lane.
    this.#schedule.runNow('funds', 'signer');
  }

  async #answer(lane: LeasedLane, command: Command): Promise<Answer> {
    if (this.#check !== 'passed') return { failed: UNCHECKED };
    try {
      await this.#watch(lane, true);
      const answer = await runCommand(lane, command, this.#holder.commands);
      this.#schedule.runNow('funds', 'watch');
      return answer;
    } catch (error) {
      if (!(error instanceof BackendError)) throw error;
      // That reading is what shows an outage as the lane's problem.
      this.#schedule.runNow('funds');
      return { failed: reasonOf(error) };
    }
  }

  /** A backend's problem is found to be over by reading the wallet again. */
  async #saveProblem(lane: LeasedLane): Promise<void> {
    const problem = this.#problems.worst(this.wallet);
    if (problem && problem !== this.#problems.signer)
      this.#schedule.bringForward('funds', lane.now, 10);
    await lane.saveProblem(problem);
  }

  #returnOffers(): void {
    if (this.#offers.length > 0) this.#wakeRouter();
    this.#offers = [];
  }

  #wakeRouter(): void {
    this.#context.wakeups.announceLocally(TOPICS.queue(this.wallet.chain.settings.id));
  }
}
