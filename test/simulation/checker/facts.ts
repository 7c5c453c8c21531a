import { SCALE } from '../plan.ts';

/** A row as it was committed. Triggers report these, so the checker needs no word of the engine's. */
export type Fact =
  WithdrawalFact | HoldFact | AttemptFact | LaneFact | FreezeFact | UserFact | DepositFact;

export interface WithdrawalFact {
  table: 'withdrawals';
  id: string;
  request_id: string;
  kind: string;
  user_id: string;
  chain: string;
  network: string;
  asset: string;
  recipient: string;
  units: number;
  fee: number;
  tx_hash: string | null;
  status: string;
  outcome: 'pending' | 'paid' | 'not_paid';
  reason: string | null;
  lane_id: number | null;
  slot_id: string | null;
  review_id: string | null;
  /** The transaction that its review shows. */
  suspect: string | null;
  version: number;
}

interface HoldFact {
  table: 'postings';
  subject: string;
}

export interface AttemptFact {
  table: 'attempts';
  slot_id: string;
  key: string;
  kind: string;
  signed: boolean;
}

export interface LaneFact {
  table: 'lanes';
  id: number;
  chain: string;
  address: string;
  retired: boolean;
  owner: string | null;
  paused_by_operator: boolean;
  unreconciled: boolean;
}

export interface FreezeFact {
  table: 'freezes';
  id: number;
  chain: string | null;
  asset: string | null;
  user_id: string | null;
  lifted: boolean;
}

interface UserFact {
  table: 'users';
  id: string;
  standing: string;
}

export interface DepositFact {
  table: 'deposits';
  id: string;
  tx_hash: string;
  recipient: string;
  user_id: string | null;
  asset: string;
  units: number;
  status: string;
  reason: string | null;
}

const inUnits = (column: string) => `trim_scale(${column} / ${SCALE})`;

const COLUMNS = {
  withdrawals: `id, request_id, kind, user_id, chain, network, asset, recipient,
    ${inUnits('amount')} as units, ${inUnits('fee')} as fee, tx_hash, status, outcome, reason ->> 'code' as reason,
    lane_id, slot_id, review ->> 'id' as review_id, review -> 'evidence' ->> 'txHash' as suspect, version`,
  postings: 'subject',
  attempts: 'slot_id, key, kind, payload is not null as signed',
  lanes: 'id, chain, address, retired, owner, paused_by_operator, unreconciled',
  freezes: 'id, chain, asset, user_id, lifted_at is not null as lifted',
  users: 'id, standing',
  deposits: `id, tx_hash, recipient, user_id, asset, ${inUnits('amount')} as units, status,
    reason ->> 'code' as reason`,
};

const CHANGED = {
  withdrawals: 'old.version <> new.version or old.status <> new.status',
  postings: 'false',
  attempts: 'true',
  lanes: `(old.retired, old.owner, old.paused_by_operator, old.unreconciled)
    is distinct from (new.retired, new.owner, new.paused_by_operator, new.unreconciled)`,
  freezes: 'true',
  users: 'true',
  deposits: 'old.version <> new.version or old.status <> new.status',
};

const TABLES = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

const factsIn = (table: keyof typeof COLUMNS, source: string) =>
  `select row_to_json(fact) as fact from (select '${table}' as "table", ${COLUMNS[table]} from ${source}) fact`;

/** Of the postings, only holds are facts. */
const wanted = (table: keyof typeof COLUMNS) =>
  table === 'postings' ? `new.kind = 'hold'` : 'true';

export const EVERY_FACT = TABLES.map((table) =>
  factsIn(table, `${table} as new where ${wanted(table)}`),
).join(' union all ');

export const WITNESSES = TABLES.map(
  (table) => `
    create function witness_${table}() returns trigger language plpgsql as $$ begin
      raise notice using errcode = 'SIM00', message = (${factsIn(table, '(select new.*) changed')});
      return null;
    end $$;
    create trigger witness_insert after insert on ${table}
    for each row when (${wanted(table)}) execute function witness_${table}();
    create trigger witness_update after update on ${table}
    for each row when (${CHANGED[table]}) execute function witness_${table}();`,
).join('');
