/** A row as it was committed. Triggers report these, so the checker needs no word of the engine's. */
export type Fact = WithdrawalFact | HoldFact | AttemptFact | LaneFact | FreezeFact;

export interface WithdrawalFact {
  table: 'withdrawals';
  id: string;
  request_id: string;
  user_id: string;
  chain: string;
  asset: string;
  status: string;
  outcome: 'pending' | 'paid' | 'not_paid';
  reason: string | null;
  lane_id: number | null;
  slot_id: string | null;
  review_id: string | null;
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
  address: string;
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

const COLUMNS = {
  withdrawals: `id, request_id, user_id, chain, asset, status, outcome, reason ->> 'code' as reason,
    lane_id, slot_id, review ->> 'id' as review_id, version`,
  postings: 'subject',
  attempts: 'slot_id, key, kind, payload is not null as signed',
  lanes: 'id, address, owner, paused_by_operator, unreconciled',
  freezes: 'id, chain, asset, user_id, lifted_at is not null as lifted',
};

const CHANGED = {
  withdrawals: 'old.version <> new.version or old.status <> new.status',
  postings: 'false',
  attempts: 'false',
  lanes: `(old.owner, old.paused_by_operator, old.unreconciled)
    is distinct from (new.owner, new.paused_by_operator, new.unreconciled)`,
  freezes: 'true',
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
