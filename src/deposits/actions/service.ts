import { TOPICS } from '../../db/wakeups.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import type { PolicyContext } from '../../policy/context.ts';
import type { DepositAddress } from '../queries/addresses.ts';
import { findDeposit, lockDeposit, refundsOf, saveDeposit } from '../queries/deposits.ts';
import { wakeSaga } from '../queries/sagas.ts';
import {
  type BalanceMode,
  type Deposit,
  type Release,
  type ReleaseRules,
  releaseDeposit,
} from '../rules/deposit.ts';
import { type Report, UNKNOWN_CHAIN } from '../rules/report.ts';
import { AddressRegistry, type AddressRequest } from './addresses.ts';
import { ChainCollector, type CollectorSetup } from './collector.ts';
import { type RuledOut, refuseIfRefunded } from './forgotten-refund.ts';
import { orderRefund, priceRefund, type RefundOrder } from './order-refund.ts';
import { reportDeposit } from './report.ts';
import { type ActionResult, conflict, NOT_FOUND, refusalOf } from './result.ts';

type NewAddress = Omit<AddressRequest, 'actor'> & { chain: string };

/** What clients and approvers ask of deposits. It only commits: the sagas do the rest. */
export class DepositService {
  /** By chain, for those with `collect`. */
  readonly collectors = new Map<string, ChainCollector>();
  readonly releaseRules: ReleaseRules;

  readonly #registries = new Map<string, AddressRegistry>();
  readonly #context: PolicyContext;
  readonly #directory: LaneDirectory;
  readonly #registration: boolean;

  constructor(
    context: PolicyContext,
    directory: LaneDirectory,
    { balances, registration }: { balances: BalanceMode; registration: boolean },
    setups: readonly CollectorSetup[] = [],
  ) {
    this.#context = context;
    this.#directory = directory;
    this.#registration = registration;
    this.releaseRules = {
      balances,
      reviewQuorum: context.policy?.reviewQuorum ?? 1,
      reportQuorum: context.policy?.movements?.quorum ?? 1,
    };
    for (const setup of setups) {
      this.collectors.set(setup.chain.settings.id, new ChainCollector(context, setup));
    }
    for (const [id, chain] of context.chains) {
      this.#registries.set(
        id,
        new AddressRegistry(context, directory, chain, this.collectors.get(id)),
      );
    }
  }

  report(report: Report, actor: string): Promise<ActionResult<Deposit>> {
    return reportDeposit(this.#context, report, actor);
  }

  async addAddress(request: NewAddress, actor: string): Promise<ActionResult<DepositAddress>> {
    if (request.address !== undefined && !this.#registration) {
      return conflict(
        'registration_disabled',
        'deposits.registration is off: leave the address out',
      );
    }
    const registry = this.#registries.get(request.chain);
    return registry?.add({ actor, ...request }) ?? { result: 'malformed', reason: UNKNOWN_CHAIN };
  }

  release(
    id: string,
    { ruledOut, ...release }: Release & RuledOut,
  ): Promise<ActionResult<Deposit>> {
    const { database, namespace, clock } = this.#context;
    return database.transaction(async (tx) => {
      const deposit = await lockDeposit(tx, id);
      if (!deposit) return NOT_FOUND;
      const now = clock.now();
      const change = releaseDeposit(deposit, release, this.releaseRules, now);
      if (!change) return { result: 'repeated', record: deposit };
      if ('refused' in change) return refusalOf(change.refused);
      const refusal = await refuseIfRefunded(namespace, tx, deposit, { ruledOut });
      if (refusal) return refusal;
      await saveDeposit(tx, change, now);
      return { result: 'done', record: change.deposit };
    });
  }

  async refund(id: string, order: RefundOrder): Promise<ActionResult<Deposit>> {
    const { database, wakeups } = this.#context;
    const found = await findDeposit(database, id);
    if (!found) return NOT_FOUND;
    const priced = await priceRefund(this.#context, this.#directory, found, order.destination);
    const result = await database.transaction(async (tx) =>
      orderRefund(this.#context, tx, (await lockDeposit(tx, id)) as Deposit, order, priced),
    );
    wakeups.announce(TOPICS.sagas);
    return result;
  }

  /** Cuts short whatever wait the deposit's saga is in. */
  async wake(id: string): Promise<ActionResult<Deposit>> {
    const { database, clock, wakeups } = this.#context;
    const deposit = await findDeposit(database, id);
    if (!deposit) return NOT_FOUND;
    const latest = (await refundsOf(database, [id])).at(-1) ?? deposit;
    if (await wakeSaga(database, latest.id, clock.now())) wakeups.announce(TOPICS.sagas);
    return { result: 'done', record: deposit };
  }
}
