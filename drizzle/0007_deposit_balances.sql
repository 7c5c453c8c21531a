CREATE TABLE "deposit_balances" (
	"network" text NOT NULL,
	"address" text NOT NULL,
	"balance" numeric(78, 0),
	"height" bigint,
	"first_height" bigint,
	"reading" numeric(78, 0),
	"reading_height" bigint,
	"reading_hash" text,
	"read_at" timestamp (3) with time zone,
	CONSTRAINT "deposit_balances_network_address_pk" PRIMARY KEY("network","address")
);
--> statement-breakpoint
CREATE TABLE "deposit_spends" (
	"network" text NOT NULL,
	"address" text NOT NULL,
	"tx_hash" text NOT NULL,
	"height" bigint NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	CONSTRAINT "deposit_spends_network_address_tx_hash_pk" PRIMARY KEY("network","address","tx_hash")
);
--> statement-breakpoint
CREATE TABLE "deposit_watchers" (
	"id" text PRIMARY KEY NOT NULL,
	"chain" text NOT NULL,
	"kind" text NOT NULL,
	"provider" text,
	"due_at" timestamp (3) with time zone NOT NULL,
	"problem" jsonb
);
--> statement-breakpoint
ALTER TABLE "deposit_cursors" ADD COLUMN "comparable_from" bigint;--> statement-breakpoint
ALTER TABLE "deposit_cursors" ADD COLUMN "comparable_to" bigint;--> statement-breakpoint
ALTER TABLE "deposits" ADD COLUMN "height" bigint;--> statement-breakpoint
ALTER TABLE "deposits" ADD COLUMN "since_height" bigint;--> statement-breakpoint
CREATE INDEX "deposit_balances_to_read" ON "deposit_balances" USING btree ("network","read_at" NULLS FIRST) WHERE reading_height is null;--> statement-breakpoint
CREATE INDEX "deposit_balances_to_compare" ON "deposit_balances" USING btree ("network","reading_height") WHERE reading_height is not null;--> statement-breakpoint
CREATE INDEX "deposits_by_recipient" ON "deposits" USING btree ("recipient","height");