import { type Balances, type Deposit, type Release, releaseDeposit } from '../../core/deposit.ts';
import { deriveId } from '../../core/ids.ts';
import { type Checked, checkReport } from '../../core/sighting.ts';
import { addDepositAddress, type DepositAddress } from '../../store/deposit-addresses.ts';
import { findDeposit, lockDeposit, refundsOf, saveDeposit } from '../../store/deposits.ts';
import { recordEvents } from '../../store/events.ts';
import { wakeSaga } from '../../store/sagas.ts';
import { type Context, TOPICS } from '../context.ts';
import type { Directory } from '../directory.ts';
import { beginWatching } from './chain-watcher.ts';
import { type RuledOut, refuseIfRefunded } from './forgotten-refund.ts';
import { conflict, type Handled, MISSING } from './handled.ts';
import { orderRefund, priceRefund, type RefundOrder } from './order-refund.ts';
import { type Recorded, recordSighting } from './record.ts';
import { type Report, readAccount, readReport, UNKNOWN_CHAIN } from './report.ts';

interface NewAddress {
  chain: string;
  address: string;
  memo?: string | null;
  userId: string;
}

/** What clients and approvers ask of deposits. It only commits: the sagas do the rest. */
export class DepositDesk {
  readonly #context: Context;
  readonly #directory: Directory;
  readonly #balances: Balances;

  constructor(context: Context, directory: Directory, balances: Balances) {
    this.#context = context;
    this.#directory = directory;
    this.#balances = balances;
  }

  async report(report: Report, actor: string): Promise<Handled<Deposit>> {
    const read = readReport(report, this.#context.chains.get(report.chain));
    if ('refused' in read) return { result: 'malformed', reason: read.refused };
    const { chain, asset, claim } = read;
    const receipt = await chain.reader?.receipt({ ...claim, recipient: claim.to, asset });
    const checked: Checked = receipt
      ? checkReport(claim, receipt)
      : { sightings: [{ ...claim, confirmed: true }] };
    if ('unseen' in checked) return { result: 'conflict', reason: checked.unseen };
    if ('refuted' in checked) return { result: 'refuted', reason: checked.refuted };

    const signoff = { actor, note: null };
    const witness = { name: 'api', chain, asset, userId: report.userId, signoff };
    const all: Recorded[] = [];
    for (const sighting of checked.sightings) {
      all.push(await recordSighting(this.#context, witness, sighting));
    }
    const recorded = (all.find(({ deposit }) => deposit?.index === claim.index) ??
      all[0]) as Recorded;
    const id = recorded.deposit?.id;
    switch (recorded.result) {
      case 'other_user':
        return conflict('user_conflict', 'The deposit or its address belongs to another user', id);
      case 'other_amount':
        return conflict('amount_conflict', 'That transfer was seen before, with less in it', id);
      case 'lookalike':
        return conflict(
          'possible_duplicate',
          'It may be a transfer that was seen before, with another index or memo',
          id,
        );
      default:
        return { result: recorded.result, record: recorded.deposit };
    }
  }

  async addAddress(request: NewAddress, actor: string): Promise<Handled<DepositAddress>> {
    const { database, namespace, clock, chains } = this.#context;
    const chain = chains.get(request.chain);
    if (!chain) return { result: 'malformed', reason: UNKNOWN_CHAIN };
    const account = readAccount(chain, request.address, request.memo);
    if ('refused' in account) return { result: 'malformed', reason: account.refused };
    const { canonical, memo } = account;
    if (memo === null && (await this.#directory.addressesOn(request.chain))?.has(canonical)) {
      const message = "The address is one of Sluice's own wallets, whose top-ups are no deposits";
      return { result: 'malformed', reason: { code: 'invalid_address', message } };
    }
    await beginWatching(this.#context, chain);

    const { network } = chain;
    const id = deriveId(namespace, 'deposit-address', network, canonical, memo ?? '');
    const data = { id, chain: request.chain, address: canonical, memo, userId: request.userId };
    const createdAt = clock.now();
    return database.transaction(async (tx) => {
      const address = { ...data, network, createdBy: actor, createdAt };
      const { stored, created } = await addDepositAddress(tx, address);
      if (stored.userId !== request.userId) {
        return conflict('user_conflict', 'The address belongs to another user', id);
      }
      if (created)
        await recordEvents(tx, [{ type: 'deposit_address.added', actor, data }], createdAt);
      return { result: created ? 'created' : 'repeated', record: stored };
    });
  }

  release(id: string, { ruledOut, ...release }: Release & RuledOut): Promise<Handled<Deposit>> {
    const { database, clock, policy } = this.#context;
    const rules = { balances: this.#balances, reviewQuorum: policy?.reviewQuorum ?? 1 };
    return database.transaction(async (tx) => {
      const deposit = await lockDeposit(tx, id);
      if (!deposit) return MISSING;
      const now = clock.now();
      const change = releaseDeposit(deposit, release, rules, now);
      if (!change) return { result: 'repeated', record: deposit };
      if ('refused' in change) return { result: 'conflict', reason: change.refused };
      const doubt = await refuseIfRefunded(tx, deposit, { ruledOut });
      if (doubt) return doubt;
      await saveDeposit(tx, change, now);
      return { result: 'done', record: change.deposit };
    });
  }

  async refund(id: string, order: RefundOrder): Promise<Handled<Deposit>> {
    const { database, cues } = this.#context;
    const found = await findDeposit(database, id);
    if (!found) return MISSING;
    const priced = await priceRefund(this.#context, this.#directory, found, order.destination);
    const handled = await database.transaction(async (tx) =>
      orderRefund(this.#context, tx, (await lockDeposit(tx, id)) as Deposit, order, priced),
    );
    cues.announce(TOPICS.sagas);
    return handled;
  }

  /** Cuts short whatever wait the deposit's saga is in. */
  async wake(id: string): Promise<Handled<Deposit>> {
    const { database, clock, cues } = this.#context;
    const deposit = await findDeposit(database, id);
    if (!deposit) return MISSING;
    const latest = (await refundsOf(database, [id])).at(-1) ?? deposit;
    if (await wakeSaga(database, latest.id, clock.now())) cues.announce(TOPICS.sagas);
    return { result: 'done', record: deposit };
  }
}
