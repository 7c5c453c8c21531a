-- The update holds the lane's row, so none of the lane's postings is on its way meanwhile.
create function keep_former_label() returns trigger language plpgsql as $$
begin
  insert into former_labels (lane_id, until, last_posting, label)
  select old.id, database_time(), coalesce(max(id), 0), old.label from postings;
  return null;
end $$;
--> statement-breakpoint

create trigger lanes_keep_former_label after update of label on lanes
for each row when (old.label <> new.label) execute function keep_former_label();
--> statement-breakpoint

-- Until now a sweep took its money off the books. Each comes back, dated when it was settled.
insert into postings (at, kind, subject, debit, credit, asset, amount, address)
select updated_at, 'transfer', id, 'cold', 'house:treasury', asset, amount,
  network || ':' || recipient || coalesce('?memo=' || memo, '')
from withdrawals where user_id = 'sluice:house' and kind = 'sweep' and outcome = 'paid'
order by updated_at, seq;
