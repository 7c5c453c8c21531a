import { outcomeOf } from '../../core/status.ts';
import { type Session, type Statement, timestamp } from '../../db/database.ts';
import { storableJson } from '../../db/storable.ts';
import { recordDecisions } from '../../events/queries/decisions.ts';
import { recordEvents, WITHDRAWAL_UPDATED } from '../../events/queries/events.ts';
import { THIS_COMMIT } from '../../events/queries/horizon.ts';
import { post } from '../../ledger/queries/postings.ts';
import { type Change, eventsOf, queueOf, type Withdrawal } from '../rules/withdrawal.ts';

// The one write path for withdrawals: the row, its history and its postings, a set at a time.

const TERMS = {
  kind: 'text',
  request_id: 'text',
  user_id: 'text',
  chain: 'text',
  network: 'text',
  asset: 'text',
  contract: 'text',
  decimals: 'smallint',
  amount: 'numeric',
  fee: 'numeric',
  address: 'text',
  memo: 'text',
  recipient: 'text',
  funded_by: 'text',
  source_lane_id: 'integer',
  source: 'jsonb',
  alone: 'boolean',
  metadata: 'jsonb',
  created_by: 'text',
  created_at: 'timestamptz',
} as const;

const STATE = {
  status: 'text',
  outcome: 'text',
  queue: 'text',
  reason: 'jsonb',
  review: 'jsonb',
  lane_id: 'integer',
  slot_id: 'uuid',
  past_slot_ids: 'jsonb',
  wallet_faults: 'integer',
  proof: 'jsonb',
  tx_hash: 'text',
  network_fee: 'numeric',
  debited: 'numeric',
  delivered: 'numeric',
  due_at: 'timestamptz',
  ruled_out: 'jsonb',
  version: 'integer',
  updated_at: 'timestamptz',
} as const;

const STEP = {
  id: 'uuid',
  from_version: 'integer',
  statuses: 'text',
  actor: 'text',
  note: 'text',
} as const;

/** A column that is left out is null, which keeps the JSON short. */
type Row<Columns> = Record<keyof Columns, unknown>;

const names = (columns: object): string => Object.keys(columns).join(', ');

const definitions = (columns: object): string =>
  Object.entries(columns)
    .map((column) => column.join(' '))
    .join(', ');

const STATES = `json_to_recordset($1) as (${definitions({ ...STEP, ...STATE })})`;

const history = (source: string): string => `
  insert into events (commit, at, type, actor, note, withdrawal_id, statuses, version, data)
  select ${THIS_COMMIT}, updated_at, '${WITHDRAWAL_UPDATED}', actor, note, id, statuses, version,
    case when reason is not null or tx_hash is not null
      then jsonb_build_object('reason', reason, 'txHash', tx_hash) end
  from ${source} where statuses is not null`;

const INSERT: Statement = {
  name: 'insert-withdrawals',
  text: `
    with change as (
      select * from rows from (${STATES}, json_to_recordset($2) as (${definitions(TERMS)}))
    ),
    inserted as (
      insert into withdrawals (id, ${names(TERMS)}, ${names(STATE)})
      select id, ${names(TERMS)}, ${names(STATE)} from change
    )
    ${history('change')}`,
};

const updating = (name: string, ending: string): Statement => ({
  name,
  text: `
    with changed as (
      update withdrawals set ${Object.keys(STATE).map((column) => `${column} = change.${column}`)}
      from rows from (${STATES}) as change
      where withdrawals.id = change.id and withdrawals.version = change.from_version
      returning change.*
    ),
    recorded as (${history('changed')})
    select ${ending} from changed`,
});

const UPDATE = {
  some: updating('update-withdrawals', 'id'),
  all: updating(
    'update-all-withdrawals',
    `demand(count(*) = $2, 'a withdrawal was changed by somebody else')`,
  ),
};

export async function insertWithdrawals(
  tx: Session,
  changes: readonly Change[],
  now: number,
): Promise<void> {
  if (changes.length === 0) return;
  const terms = changes.map(({ withdrawal }) => termsRow(withdrawal));
  await tx.write(INSERT, [storableJson(changes.map(stateRow)), storableJson(terms)]);
  await writeConsequences(tx, changes, now);
}

/** Applies each change whose withdrawal still has the version it started from, and returns those. */
export async function applyChanges(
  tx: Session,
  changes: readonly Change[],
  now: number,
): Promise<Change[]> {
  if (changes.length === 0) return [];
  const rows = await tx.query<{ id: string }>(UPDATE.some, [storableJson(changes.map(stateRow))]);
  const ids = new Set(rows.map(({ id }) => id));
  const applied = changes.filter(({ withdrawal }) => ids.has(withdrawal.id));
  await writeConsequences(tx, applied, now);
  return applied;
}

/** For withdrawals that nobody else may change. If one has another version, the commit fails. */
export async function applyAllChanges(
  tx: Session,
  changes: readonly Change[],
  now: number,
): Promise<void> {
  if (changes.length === 0) return;
  await tx.write(UPDATE.all, [storableJson(changes.map(stateRow)), changes.length]);
  await writeConsequences(tx, changes, now);
}

async function writeConsequences(
  tx: Session,
  changes: readonly Change[],
  now: number,
): Promise<void> {
  await recordEvents(tx, changes.flatMap(eventsOf), now);
  await recordDecisions(
    tx,
    changes.flatMap(({ decision }) => decision ?? []),
    now,
  );
  await post(
    tx,
    changes.flatMap(({ postings }) => postings),
    now,
  );
}

function stateRow({
  withdrawal,
  fromVersion,
  passed,
  signoff,
}: Change): Row<typeof STEP & typeof STATE> {
  return {
    id: withdrawal.id,
    from_version: fromVersion,
    statuses: passed.join(' ') || undefined,
    actor: signoff?.actor,
    note: signoff?.note ?? undefined,
    status: withdrawal.status,
    outcome: outcomeOf(withdrawal.status),
    queue: queueOf(withdrawal) ?? undefined,
    reason: withdrawal.reason ?? undefined,
    review: withdrawal.review ?? undefined,
    lane_id: withdrawal.laneId ?? undefined,
    slot_id: withdrawal.slotId ?? undefined,
    past_slot_ids: withdrawal.pastSlotIds.length > 0 ? withdrawal.pastSlotIds : undefined,
    wallet_faults: withdrawal.walletFaults || undefined,
    proof: withdrawal.proof ?? undefined,
    tx_hash: withdrawal.txHash ?? undefined,
    network_fee: withdrawal.networkFee?.toString(),
    debited: withdrawal.debited?.toString(),
    delivered: withdrawal.delivered?.toString(),
    due_at: timestamp(withdrawal.dueAt),
    ruled_out: withdrawal.ruledOut.length > 0 ? withdrawal.ruledOut : undefined,
    version: withdrawal.version,
    updated_at: timestamp(withdrawal.updatedAt),
  };
}

function termsRow(withdrawal: Withdrawal): Row<typeof TERMS> {
  return {
    kind: withdrawal.kind,
    request_id: withdrawal.requestId,
    user_id: withdrawal.userId,
    chain: withdrawal.chain,
    network: withdrawal.network,
    asset: withdrawal.asset.symbol,
    contract: withdrawal.asset.contract ?? undefined,
    decimals: withdrawal.asset.decimals,
    amount: withdrawal.amount.toString(),
    fee: withdrawal.fee.toString(),
    address: withdrawal.destination.address,
    memo: withdrawal.destination.memo ?? undefined,
    recipient: withdrawal.recipient,
    funded_by: withdrawal.fundedBy ?? undefined,
    source_lane_id: withdrawal.sourceLaneId,
    source: withdrawal.source,
    alone: withdrawal.alone,
    metadata: Object.keys(withdrawal.metadata).length > 0 ? withdrawal.metadata : undefined,
    created_by: withdrawal.createdBy,
    created_at: timestamp(withdrawal.createdAt),
  };
}
