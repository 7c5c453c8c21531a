CREATE TABLE "movement_usages" (
	"maker" text NOT NULL,
	"kind" text NOT NULL,
	"asset" text NOT NULL,
	"total" numeric(78, 0) NOT NULL,
	"counted_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "movement_usages_maker_kind_asset_pk" PRIMARY KEY("maker","kind","asset")
);
--> statement-breakpoint
CREATE TABLE "payout_rows" (
	"withdrawal_id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "payout_rows_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"payout_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "payouts" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "payouts_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"request_id" text NOT NULL,
	"note" text,
	"status" text NOT NULL,
	"totals" jsonb,
	"review" jsonb,
	"rows_due" boolean DEFAULT false NOT NULL,
	"created_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"submitted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "revocations" (
	"sha256" text PRIMARY KEY NOT NULL,
	"revoked_by" text NOT NULL,
	"revoked_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "movements" ADD COLUMN "seq" bigint NOT NULL GENERATED ALWAYS AS IDENTITY (sequence name "movements_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1);--> statement-breakpoint
ALTER TABLE "movements" ADD COLUMN "note" text;--> statement-breakpoint
ALTER TABLE "movements" ADD COLUMN "metadata" jsonb;--> statement-breakpoint
ALTER TABLE "movements" ADD COLUMN "review" jsonb;--> statement-breakpoint
CREATE INDEX "payout_rows_in_order" ON "payout_rows" USING btree ("payout_id","seq");--> statement-breakpoint
CREATE INDEX "payouts_by_status" ON "payouts" USING btree ("status","seq");--> statement-breakpoint
CREATE INDEX "payouts_by_maker" ON "payouts" USING btree ("created_by","submitted_at");--> statement-breakpoint
CREATE INDEX "payouts_rows_due" ON "payouts" USING btree ("seq") WHERE rows_due;--> statement-breakpoint
CREATE INDEX "movements_in_order" ON "movements" USING btree ("seq");--> statement-breakpoint
CREATE INDEX "movements_by_maker" ON "movements" USING btree ("created_by","created_at");--> statement-breakpoint
CREATE INDEX "movements_reviewed" ON "movements" USING btree ("seq") WHERE review is not null;