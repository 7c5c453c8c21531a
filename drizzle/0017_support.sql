CREATE TABLE "decisions" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "decisions_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp (3) with time zone NOT NULL,
	"ruling" text NOT NULL,
	"subject" uuid NOT NULL,
	"terms" jsonb NOT NULL,
	"proposal" jsonb,
	"evidence" jsonb,
	"actor" text NOT NULL,
	"note" text,
	"confidential_note" text
);
--> statement-breakpoint
ALTER TABLE "processes" ADD COLUMN "endpoints" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "lanes" ADD COLUMN "shortfalls" jsonb;--> statement-breakpoint
ALTER TABLE "lanes" ADD COLUMN "abilities" jsonb;--> statement-breakpoint
CREATE INDEX "decisions_by_subject" ON "decisions" USING btree ("subject");--> statement-breakpoint
CREATE INDEX "deposits_newest" ON "deposits" USING btree ("created_at","seq");--> statement-breakpoint
CREATE INDEX "withdrawals_by_recipient" ON "withdrawals" USING btree ((recipient collate "C"),"created_at","seq");--> statement-breakpoint
create trigger decisions_append_only before update or delete or truncate on decisions
for each statement execute function refuse_change('decisions are append only');
