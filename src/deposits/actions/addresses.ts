import type { Chain } from '../../core/chain.ts';
import { depositSalt, deriveId } from '../../core/ids.ts';
import type { Destination } from '../../core/payment.ts';
import { Batcher } from '../../db/batcher.ts';
import type { Context } from '../../db/context.ts';
import { recordEvents } from '../../events/queries/events.ts';
import type { NewEvent } from '../../events/rules/event.ts';
import type { LaneDirectory } from '../../payments/queries/lane-directory.ts';
import type { Lane } from '../../payments/rules/lane.ts';
import { beginWatching } from '../jobs/chain-watcher.ts';
import { addDepositAddresses, type DepositAddress, madeAddressesOf } from '../queries/addresses.ts';
import { trackBalances } from '../queries/balances.ts';
import { readAccount } from '../rules/report.ts';
import type { ChainCollector } from './collector.ts';
import { type ActionResult, conflict } from './result.ts';

const MAX_PER_COMMIT = 1000;
/** How many memos are tried for a user, each after the last was found to be another's. */
const MAX_MEMO_TRIES = 8;

const NO_COLLECT = "The chain's config has no `collect`, so give an address of your own";

/** Without an `address`, Sluice makes one. */
export interface AddressRequest {
  userId: string;
  address?: string;
  memo?: string | null;
  actor: string;
}

type Result = ActionResult<DepositAddress>;
type Entry = Destination & Pick<DepositAddress, 'userId' | 'createdBy' | 'issuer' | 'salt'>;

/** One chain's deposit addresses. Requests that arrive together share a commit. */
export class AddressRegistry {
  readonly #context: Context;
  readonly #directory: LaneDirectory;
  readonly #chain: Chain;
  readonly #collector: ChainCollector | undefined;
  readonly #registering = new Batcher(MAX_PER_COMMIT, (entries: Entry[]) => this.#store(entries));
  readonly #making = new Batcher(MAX_PER_COMMIT, (all: AddressRequest[]) => this.#make(all));

  constructor(
    context: Context,
    directory: LaneDirectory,
    chain: Chain,
    collector?: ChainCollector,
  ) {
    this.#context = context;
    this.#directory = directory;
    this.#chain = chain;
    this.#collector = collector;
  }

  async add(request: AddressRequest): Promise<Result> {
    const { userId, address, actor } = request;
    if (address === undefined) return this.#making.add(request);
    const account = readAccount(this.#chain, address, request.memo);
    if ('refused' in account) return { result: 'malformed', reason: account.refused };
    if (account.subaccount !== undefined) {
      const message = 'Deposits are told apart by account and memo, so give those in its place';
      return { result: 'malformed', reason: { code: 'invalid_address', message } };
    }
    const { canonical, memo } = account;
    const own = await this.#directory.addressesOn(this.#chain.settings.id);
    if (memo === null && own?.has(canonical)) {
      const message = "The address is one of Sluice's own wallets, whose top-ups are no deposits";
      return { result: 'malformed', reason: { code: 'invalid_address', message } };
    }
    const entry = { address: canonical, memo, userId, createdBy: actor, issuer: null, salt: null };
    return this.#registering.add(entry);
  }

  async #make(requests: readonly AddressRequest[]): Promise<Result[]> {
    const collector = this.#collector;
    if (!collector) return requests.map(() => cannotMake(NO_COLLECT));
    const lane = await collector.lane();
    const users = requests.map(({ userId }) => userId);
    const { network } = this.#chain;
    const known = await madeAddressesOf(
      this.#context.database,
      network,
      collector.issuerFor(lane),
      users,
    );
    const fresh = requests.filter(({ userId }) => !known.has(userId));
    const results = await this.#makeNew(collector, lane, fresh, 0);
    return requests.map(({ userId }) => {
      const record = known.get(userId);
      return record ? { result: 'repeated', record } : (results.shift() as Result);
    });
  }

  async #makeNew(
    collector: ChainCollector,
    lane: Lane,
    requests: readonly AddressRequest[],
    ordinal: number,
  ): Promise<Result[]> {
    if (requests.length === 0) return [];
    const salts = requests.map(({ userId }) =>
      depositSalt(this.#context.namespace, userId, ordinal),
    );
    const made = await collector.makeAddresses(lane, salts);
    if (!Array.isArray(made)) return requests.map(() => cannotMake(made.message));
    const issuer = collector.issuerFor(lane);
    const results = await this.#store(
      requests.map(({ userId, actor: createdBy }, at) => {
        return {
          ...(made[at] as Destination),
          userId,
          createdBy,
          issuer,
          salt: salts[at] as string,
        };
      }),
    );
    if (!this.#chain.depositMemo || ordinal + 1 === MAX_MEMO_TRIES) return results;
    const clashed = requests.filter((_, at) => results[at]?.result === 'conflict');
    const again = await this.#makeNew(collector, lane, clashed, ordinal + 1);
    return results.map((one) => (one.result === 'conflict' ? (again.shift() as Result) : one));
  }

  async #store(entries: readonly Entry[]): Promise<Result[]> {
    const { database, namespace, clock } = this.#context;
    const { network, settings, reader } = this.#chain;
    await beginWatching(this.#context, this.#chain);
    const createdAt = clock.now();
    const wanted = entries.map((entry): DepositAddress => {
      const id = deriveId(namespace, 'deposit-address', network, entry.address, entry.memo ?? '');
      return { id, chain: settings.id, network, createdAt, ...entry };
    });
    return database.transaction(async (tx) => {
      const { stored, created } = await addDepositAddresses(tx, wanted);
      const added = [...created].map((id) => stored.get(id) as DepositAddress);
      const whole = added.filter(({ memo }) => memo === null).map(({ address }) => address);
      if (reader?.balances) await trackBalances(tx, this.#chain, whole);
      await recordEvents(tx, added.map(addedEvent), createdAt);
      return wanted.map(({ id, userId }) => {
        const record = stored.get(id) as DepositAddress;
        if (record.userId !== userId) {
          return conflict('user_conflict', 'The address belongs to another user', id);
        }
        return { result: created.delete(id) ? 'created' : 'repeated', record };
      });
    });
  }
}

function cannotMake(cause: string): Result {
  return conflict('cannot_collect', `Sluice makes no address on this chain. ${cause}`);
}

function addedEvent({ id, chain, address, memo, userId, createdBy }: DepositAddress): NewEvent {
  const data = { id, chain, address, memo, userId };
  return { type: 'deposit_address.added', actor: createdBy, data };
}
