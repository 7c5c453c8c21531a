ALTER TABLE "deposit_watchers" ADD COLUMN "height" bigint;--> statement-breakpoint
ALTER TABLE "deposit_watchers" ADD COLUMN "lag_blocks" bigint;--> statement-breakpoint
CREATE INDEX "deposits_below_minimum" ON "deposits" USING btree ("recipient","user_id") WHERE status = 'BELOW_MINIMUM';--> statement-breakpoint
CREATE INDEX "deposits_confirming" ON "deposits" USING btree ("network","height") WHERE status = 'CONFIRMING';--> statement-breakpoint

-- A transaction that a reorg removed may land again, and is then the same deposit.
create or replace trigger deposits_end_is_final before update of status on deposits
for each row when (new.status <> old.status and (old.status in ('CREDITED', 'REFUNDED')
  or old.status = 'VOID' and new.status not in ('CONFIRMING', 'SCREENING', 'BELOW_MINIMUM')))
execute function refuse_change('a deposit that has ended never changes');
