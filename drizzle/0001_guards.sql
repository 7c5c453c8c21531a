-- The rules that the database keeps by itself, whatever the code above it does.

-- Leases go by this clock alone. It is a function so that a simulation can replace it.
create function database_time() returns timestamptz
language sql volatile as 'select clock_timestamp()';
--> statement-breakpoint

create function refuse_change() returns trigger language plpgsql as $$
begin
  raise exception '%', tg_argv[0] using errcode = 'restrict_violation';
end $$;
--> statement-breakpoint

-- Lets a statement fail its transaction, so that a commit need not wait to be told its result.
create function demand(met boolean, complaint text) returns void language plpgsql as $$
begin
  if met is not true then
    raise exception '%', complaint using errcode = 'restrict_violation';
  end if;
end $$;
--> statement-breakpoint

create trigger postings_append_only before update or delete or truncate on postings
for each statement execute function refuse_change('postings are append only');
--> statement-breakpoint

create trigger events_append_only before update or delete or truncate on events
for each statement execute function refuse_change('events are append only');
--> statement-breakpoint

-- These run after the update, because a trigger that runs before it locks every row first.
create trigger withdrawals_outcome_is_final after update on withdrawals
for each row when (old.outcome <> 'pending')
execute function refuse_change('a withdrawal with an outcome never changes');
--> statement-breakpoint

create trigger withdrawals_leave_slot_on_proof after update on withdrawals
for each row when (
  old.slot_id is not null
  and (new.slot_id is distinct from old.slot_id or new.outcome <> 'pending')
  and (new.proof ->> 'slotId') is distinct from old.slot_id::text
)
execute function refuse_change('a withdrawal leaves its slot only with proof');
--> statement-breakpoint

-- Balances follow from postings, so the check on balances refuses any posting that overdraws.
create function apply_postings() returns trigger language plpgsql as $$
begin
  -- Creates and locks the rows in one order, so that concurrent commits cannot deadlock.
  insert into balances (user_id, asset, available, held)
  select distinct user_id, asset, 0, 0 from added where user_id is not null order by 1, 2
  on conflict (user_id, asset) do update set held = balances.held where false;

  update balances set available = balances.available + moved.available, held = balances.held + moved.held
  from (
    select user_id, asset,
      sum(case 'available' when credit then amount when debit then -amount else 0 end) as available,
      sum(case 'held' when credit then amount when debit then -amount else 0 end) as held
    from added where user_id is not null group by 1, 2
  ) as moved
  where balances.user_id = moved.user_id and balances.asset = moved.asset;

  insert into books (lane_id, asset, balance)
  select lane_id, asset, sum(case 'wallet' when debit then amount else -amount end)
  from added where lane_id is not null group by 1, 2
  on conflict (lane_id, asset) do update set balance = books.balance + excluded.balance;
  return null;
end $$;
--> statement-breakpoint

create trigger postings_apply after insert on postings referencing new table as added
for each statement execute function apply_postings();
--> statement-breakpoint

-- Room on each page lets a changed row stay on it, which spares the indexes.
alter table withdrawals set (fillfactor = 70, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000);
--> statement-breakpoint
alter table slots set (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000);
--> statement-breakpoint
alter table balances set (fillfactor = 50);
--> statement-breakpoint
alter table lanes set (fillfactor = 30);
--> statement-breakpoint

create trigger deposits_end_is_final before update of status on deposits
for each row when (old.status in ('CREDITED', 'REFUNDED', 'VOID') and new.status <> old.status)
execute function refuse_change('a deposit that has ended never changes');
