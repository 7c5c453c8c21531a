CREATE TABLE "holdings" (
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "holdings_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"network" text NOT NULL,
	"address" text NOT NULL,
	"contract" text NOT NULL,
	"asset" text NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	"clean" numeric(78, 0),
	"waived" uuid[] DEFAULT '{}' NOT NULL,
	"surplus" numeric(78, 0) DEFAULT 0 NOT NULL,
	"finding" jsonb,
	"collection_id" uuid,
	"collected_height" bigint,
	"failures" integer DEFAULT 0 NOT NULL,
	"obstacle" jsonb,
	"retry_at" timestamp (3) with time zone,
	"active_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "holdings_network_address_contract_pk" PRIMARY KEY("network","address","contract")
);
--> statement-breakpoint
DROP INDEX "deposit_balances_to_read";--> statement-breakpoint
ALTER TABLE "deposit_balances" DROP CONSTRAINT "deposit_balances_network_address_pk";--> statement-breakpoint
ALTER TABLE "deposit_spends" DROP CONSTRAINT "deposit_spends_network_address_tx_hash_pk";--> statement-breakpoint
ALTER TABLE "deposit_addresses" ADD COLUMN "issuer" text;--> statement-breakpoint
ALTER TABLE "deposit_addresses" ADD COLUMN "salt" text;--> statement-breakpoint
ALTER TABLE "deposit_balances" ADD COLUMN "contract" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "deposit_balances" ADD COLUMN "reading_through" bigint;--> statement-breakpoint
ALTER TABLE "deposit_spends" ADD COLUMN "contract" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "deposit_spends" ADD COLUMN "recipient" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "deposit_spends" ADD COLUMN "booked" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "withdrawals" ADD COLUMN "source" jsonb;--> statement-breakpoint
CREATE UNIQUE INDEX "holdings_in_order" ON "holdings" USING btree ("seq");--> statement-breakpoint
CREATE INDEX "holdings_changed" ON "holdings" USING btree ("network") WHERE clean is null;--> statement-breakpoint
CREATE INDEX "holdings_clean" ON "holdings" USING btree ("network","contract","clean") WHERE clean > 0;--> statement-breakpoint
CREATE INDEX "holdings_collecting" ON "holdings" USING btree ("network") WHERE collection_id is not null;--> statement-breakpoint
CREATE INDEX "holdings_with_finding" ON "holdings" USING btree ("network") WHERE finding is not null;--> statement-breakpoint
CREATE INDEX "holdings_active" ON "holdings" USING btree ("network","contract","active_at");--> statement-breakpoint
CREATE INDEX "deposit_addresses_by_issuer" ON "deposit_addresses" USING btree ("network","issuer","seq") WHERE issuer is not null;--> statement-breakpoint
CREATE INDEX "deposit_spends_to_book" ON "deposit_spends" USING btree ("network","height") WHERE not booked;--> statement-breakpoint
CREATE INDEX "deposit_balances_to_read" ON "deposit_balances" USING btree ("network","contract","read_at" NULLS FIRST) WHERE reading_height is null;--> statement-breakpoint
ALTER TABLE "deposit_balances" ADD CONSTRAINT "deposit_balances_network_address_contract_pk" PRIMARY KEY("network","address","contract");--> statement-breakpoint
ALTER TABLE "deposit_spends" ADD CONSTRAINT "deposit_spends_once" PRIMARY KEY("network","address","contract","tx_hash","recipient");
