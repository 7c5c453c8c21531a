-- These hold what a request's id, a nonce or a deposit has already done, so losing one could pay twice.
create trigger withdrawals_are_kept before delete or truncate on withdrawals
for each statement execute function refuse_change('withdrawals are never deleted');
--> statement-breakpoint
create trigger slots_are_kept before delete or truncate on slots
for each statement execute function refuse_change('slots are never deleted');
--> statement-breakpoint
create trigger attempts_are_kept before delete or truncate on attempts
for each statement execute function refuse_change('attempts are never deleted');
--> statement-breakpoint
create trigger movements_are_kept before delete or truncate on movements
for each statement execute function refuse_change('movements are never deleted');
--> statement-breakpoint
create trigger deposits_are_kept before delete or truncate on deposits
for each statement execute function refuse_change('deposits are never deleted');
--> statement-breakpoint
create trigger refunds_are_kept before delete or truncate on refunds
for each statement execute function refuse_change('refunds are never deleted');
--> statement-breakpoint
create trigger lanes_are_kept before delete or truncate on lanes
for each statement execute function refuse_change('lanes are never deleted');
--> statement-breakpoint

-- Only archiving deletes events, once they are in a verified file.
create or replace trigger events_append_only before update or truncate on events
for each statement execute function refuse_change('events are append only');
--> statement-breakpoint
create trigger events_leave_by_archiving before delete on events
for each statement when (current_setting('sluice.archiving', true) is distinct from 'on')
execute function refuse_change('events are append only');
