CREATE UNIQUE INDEX "withdrawals_one_per_transfer" ON "withdrawals" USING btree ((coalesce(proof #>> '{transfer,txHash}', tx_hash) collate "C"),"network","recipient","asset",(case when proof ? 'transfer' then coalesce(proof #>> '{transfer,index}', '=' || amount::text) end)) WHERE outcome = 'paid';
--> statement-breakpoint

-- A process of format 1 names no transfer, so the index cannot stop it from letting one approver
-- settle a withdrawal by a neighbour's. This does, for as long as one runs beside a newer release.
create function refuse_shared_transfer() returns trigger language plpgsql as $$
begin
  perform demand(not exists (
    select from withdrawals as other
    where other.id = any((select withdrawal_ids from slots where slots.id = new.slot_id)::uuid[])
      and other.id <> new.id and other.outcome = 'paid'
      and other.recipient = new.recipient and other.asset = new.asset
    union all
    select from withdrawals as other
    where (coalesce(other.proof #>> '{transfer,txHash}', other.tx_hash) collate "C") = new.tx_hash
      and other.id <> new.id and other.outcome = 'paid' and other.network = new.network
      and other.recipient = new.recipient and other.asset = new.asset
  ), 'a transfer proves one withdrawal');
  return null;
end $$;
--> statement-breakpoint

create trigger withdrawals_unnamed_transfer after update on withdrawals
for each row when (
  new.outcome = 'paid' and new.proof -> 'verified' = 'true' and not new.proof ? 'transfer'
)
execute function refuse_shared_transfer();
