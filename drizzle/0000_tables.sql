CREATE TABLE "freezes" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "freezes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"chain" text,
	"asset" text,
	"user_id" text,
	"note" text NOT NULL,
	"created_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"lifted_by" text,
	"lifted_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "notifications" (
	"provider" text NOT NULL,
	"id" text NOT NULL,
	"wallet_ref" text,
	"subject" jsonb,
	"received_at" timestamp (3) with time zone NOT NULL,
	"taken" boolean DEFAULT false NOT NULL,
	CONSTRAINT "notifications_provider_id_pk" PRIMARY KEY("provider","id")
);
--> statement-breakpoint
CREATE TABLE "recoveries" (
	"lane_id" integer PRIMARY KEY NOT NULL,
	"chain" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "settings" (
	"key" text PRIMARY KEY NOT NULL,
	"value" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "unexplained" (
	"lane_id" integer NOT NULL,
	"tx_id" text NOT NULL,
	"position" integer NOT NULL,
	"chain" text NOT NULL,
	"recipient" text,
	"asset" text,
	"amount" numeric(78, 0),
	"withdrawal_id" uuid,
	"found_at" timestamp (3) with time zone NOT NULL,
	"accepted" boolean DEFAULT false NOT NULL,
	"claimed_by" uuid,
	CONSTRAINT "unexplained_lane_id_tx_id_position_pk" PRIMARY KEY("lane_id","tx_id","position")
);
--> statement-breakpoint
CREATE TABLE "deposit_addresses" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "deposit_addresses_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"chain" text NOT NULL,
	"network" text NOT NULL,
	"address" text NOT NULL,
	"memo" text,
	"user_id" text NOT NULL,
	"created_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deposit_cursors" (
	"watcher" text PRIMARY KEY NOT NULL,
	"position" jsonb,
	"revision" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "deposits" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "deposits_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"group_id" uuid NOT NULL,
	"chain" text NOT NULL,
	"network" text NOT NULL,
	"tx_hash" text NOT NULL,
	"position" integer,
	"source" text,
	"recipient" text NOT NULL,
	"memo" text,
	"asset" text NOT NULL,
	"contract" text,
	"decimals" smallint NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	"user_id" text,
	"seen_by" jsonb NOT NULL,
	"status" text NOT NULL,
	"reason" jsonb,
	"screening" jsonb,
	"approvals" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"released_by" text,
	"version" integer NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "deposits_positive" CHECK (amount > 0)
);
--> statement-breakpoint
CREATE TABLE "incoming" (
	"id" uuid PRIMARY KEY NOT NULL,
	"provider" text NOT NULL,
	"chain" text NOT NULL,
	"tx_hash" text NOT NULL,
	"position" integer,
	"source" text,
	"recipient" text NOT NULL,
	"memo" text,
	"contract" text,
	"units" numeric(78, 0) NOT NULL,
	"tries" integer DEFAULT 0 NOT NULL,
	"due_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "refunds" (
	"id" uuid PRIMARY KEY NOT NULL,
	"request_id" text NOT NULL,
	"deposit_id" uuid NOT NULL,
	"ordinal" integer NOT NULL,
	"destination" jsonb NOT NULL,
	"recipient" text NOT NULL,
	"withdrawal_id" uuid NOT NULL,
	"status" text NOT NULL,
	"reason" jsonb,
	"screening" jsonb,
	"signalled" boolean DEFAULT false NOT NULL,
	"ordered_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sagas" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"deposit_id" uuid NOT NULL,
	"engine" text,
	"dispatch_at" timestamp (3) with time zone NOT NULL,
	"revision" integer DEFAULT 0 NOT NULL,
	"wake" boolean DEFAULT false NOT NULL,
	"run" integer DEFAULT 1 NOT NULL,
	"resume_at" text,
	"step" text,
	"attempts" integer DEFAULT 0 NOT NULL,
	"last_error" jsonb,
	"updated_at" timestamp (3) with time zone NOT NULL,
	"ended_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "events" (
	"commit" bigint NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "events_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp (3) with time zone NOT NULL,
	"type" text NOT NULL,
	"actor" text,
	"note" text,
	"withdrawal_id" uuid,
	"statuses" text,
	"version" integer,
	"data" jsonb,
	CONSTRAINT "events_commit_id_pk" PRIMARY KEY("commit","id")
);
--> statement-breakpoint
CREATE TABLE "attempts" (
	"slot_id" uuid NOT NULL,
	"ordinal" smallint NOT NULL,
	"key" text NOT NULL,
	"kind" text NOT NULL,
	"tx_hash" text,
	"provider_id" text,
	"replaces" text,
	"payload" text,
	"max_fee" numeric(78, 0) NOT NULL,
	"sends" integer NOT NULL,
	"stored_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "attempts_slot_id_ordinal_pk" PRIMARY KEY("slot_id","ordinal"),
	CONSTRAINT "attempts_key" UNIQUE("key")
);
--> statement-breakpoint
CREATE TABLE "commands" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "commands_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"lane_id" integer NOT NULL,
	"command" jsonb NOT NULL,
	"expires_at" timestamp (3) with time zone NOT NULL,
	"taken" boolean DEFAULT false NOT NULL,
	"answer" jsonb
);
--> statement-breakpoint
CREATE TABLE "lanes" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "lanes_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"network" text NOT NULL,
	"address" text NOT NULL,
	"label" text NOT NULL,
	"chain" text NOT NULL,
	"backend" text NOT NULL,
	"retired" boolean DEFAULT false NOT NULL,
	"paused_by_operator" boolean DEFAULT false NOT NULL,
	"owner" text,
	"fence" bigint DEFAULT 0 NOT NULL,
	"checked" boolean DEFAULT false NOT NULL,
	"next_nonce" bigint,
	"condition" jsonb NOT NULL,
	"funds" jsonb NOT NULL,
	"unreconciled" boolean DEFAULT false NOT NULL,
	"reconciled_at" timestamp (3) with time zone,
	"problem" jsonb,
	"books_height" bigint,
	"memory" jsonb,
	"history_cursor" jsonb,
	CONSTRAINT "lanes_address" UNIQUE("network","address")
);
--> statement-breakpoint
CREATE TABLE "slots" (
	"id" uuid PRIMARY KEY NOT NULL,
	"lane_id" integer NOT NULL,
	"nonce" bigint,
	"backend" text NOT NULL,
	"account" text,
	"withdrawal_ids" uuid[] NOT NULL,
	"data" jsonb,
	"stored_at" timestamp (3) with time zone NOT NULL,
	"waiting_since" timestamp (3) with time zone NOT NULL,
	"booked" jsonb,
	"height" bigint,
	"ended_at" timestamp (3) with time zone,
	"proof" jsonb,
	"nonce_unused" boolean DEFAULT false NOT NULL,
	CONSTRAINT "slots_end_with_proof" CHECK ((ended_at is null) = (proof is null))
);
--> statement-breakpoint
CREATE TABLE "workers" (
	"id" text PRIMARY KEY NOT NULL,
	"lease_until" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "balances" (
	"user_id" text NOT NULL,
	"asset" text NOT NULL,
	"available" numeric(78, 0) NOT NULL,
	"held" numeric(78, 0) NOT NULL,
	CONSTRAINT "balances_user_id_asset_pk" PRIMARY KEY("user_id","asset"),
	CONSTRAINT "balances_not_negative" CHECK (available >= 0 and held >= 0)
);
--> statement-breakpoint
CREATE TABLE "books" (
	"lane_id" integer NOT NULL,
	"asset" text NOT NULL,
	"balance" numeric(78, 0) NOT NULL,
	CONSTRAINT "books_lane_id_asset_pk" PRIMARY KEY("lane_id","asset")
);
--> statement-breakpoint
CREATE TABLE "movements" (
	"id" uuid PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"request_id" text NOT NULL,
	"user_id" text NOT NULL,
	"asset" text NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	"refusal" jsonb,
	"created_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "postings" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "postings_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"at" timestamp (3) with time zone NOT NULL,
	"kind" text NOT NULL,
	"subject" uuid,
	"debit" text NOT NULL,
	"credit" text NOT NULL,
	"asset" text NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	"user_id" text,
	"lane_id" integer,
	CONSTRAINT "postings_positive" CHECK (amount > 0)
);
--> statement-breakpoint
CREATE TABLE "address_book" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "address_book_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"user_id" text NOT NULL,
	"chain" text NOT NULL,
	"address" text NOT NULL,
	"memo" text,
	"label" text,
	"created_at" timestamp (3) with time zone NOT NULL,
	"confirmed_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "screenings" (
	"withdrawal_id" uuid PRIMARY KEY NOT NULL,
	"policy_version" text NOT NULL,
	"progress" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "travel_rules" (
	"withdrawal_id" uuid PRIMARY KEY NOT NULL,
	"sealed" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "usages" (
	"asset" text NOT NULL,
	"user_id" text NOT NULL,
	"total" numeric(78, 0) NOT NULL,
	"counted_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "usages_asset_user_id_pk" PRIMARY KEY("asset","user_id")
);
--> statement-breakpoint
CREATE TABLE "users" (
	"id" text PRIMARY KEY NOT NULL,
	"standing" text NOT NULL,
	"tier" text
);
--> statement-breakpoint
CREATE TABLE "tallies" (
	"name" text PRIMARY KEY NOT NULL,
	"position" jsonb NOT NULL,
	"totals" jsonb NOT NULL
);
--> statement-breakpoint
CREATE TABLE "shortages" (
	"lane_id" integer NOT NULL,
	"asset" text NOT NULL,
	"kind" text NOT NULL,
	CONSTRAINT "shortages_lane_id_asset_kind_pk" PRIMARY KEY("lane_id","asset","kind")
);
--> statement-breakpoint
CREATE TABLE "deliveries" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "deliveries_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"receiver" text NOT NULL,
	"event_id" text NOT NULL,
	"type" text NOT NULL,
	"body" text NOT NULL,
	"tries" integer NOT NULL,
	"first_tried_at" timestamp (3) with time zone NOT NULL,
	"last_tried_at" timestamp (3) with time zone NOT NULL,
	"last_error" text NOT NULL,
	"due_at" timestamp (3) with time zone,
	CONSTRAINT "deliveries_event" UNIQUE("receiver","event_id")
);
--> statement-breakpoint
CREATE TABLE "receivers" (
	"name" text PRIMARY KEY NOT NULL,
	"position" jsonb NOT NULL,
	"owner" text,
	"failing_since" timestamp (3) with time zone,
	"last_error" text
);
--> statement-breakpoint
CREATE TABLE "withdrawals" (
	"id" uuid PRIMARY KEY NOT NULL,
	"seq" bigint GENERATED ALWAYS AS IDENTITY (sequence name "withdrawals_seq_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"kind" text NOT NULL,
	"request_id" text NOT NULL,
	"user_id" text NOT NULL,
	"chain" text NOT NULL,
	"network" text NOT NULL,
	"asset" text NOT NULL,
	"contract" text,
	"decimals" smallint NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	"fee" numeric(78, 0) NOT NULL,
	"address" text NOT NULL,
	"memo" text,
	"recipient" text NOT NULL,
	"funded_by" text,
	"source_lane_id" integer,
	"metadata" jsonb,
	"created_by" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"status" text NOT NULL,
	"outcome" text NOT NULL,
	"queue" text,
	"reason" jsonb,
	"review" jsonb,
	"lane_id" integer,
	"slot_id" uuid,
	"past_slot_ids" jsonb,
	"proof" jsonb,
	"tx_hash" text,
	"network_fee" numeric(78, 0),
	"debited" numeric(78, 0),
	"delivered" numeric(78, 0),
	"due_at" timestamp (3) with time zone NOT NULL,
	"ruled_out" jsonb,
	"version" integer NOT NULL,
	"updated_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "withdrawals_amounts" CHECK (amount > 0 and fee >= 0)
);
--> statement-breakpoint
CREATE INDEX "freezes_standing" ON "freezes" USING btree ("user_id") WHERE lifted_at is null;--> statement-breakpoint
CREATE INDEX "notifications_untaken" ON "notifications" USING btree ("provider","received_at") WHERE not taken;--> statement-breakpoint
CREATE INDEX "unexplained_by_recipient" ON "unexplained" USING btree ("recipient");--> statement-breakpoint
CREATE INDEX "unexplained_by_withdrawal" ON "unexplained" USING btree ("withdrawal_id");--> statement-breakpoint
CREATE UNIQUE INDEX "deposit_addresses_in_order" ON "deposit_addresses" USING btree ("seq");--> statement-breakpoint
CREATE INDEX "deposit_addresses_by_address" ON "deposit_addresses" USING btree ("network","address");--> statement-breakpoint
CREATE INDEX "deposit_addresses_by_user" ON "deposit_addresses" USING btree ("user_id");--> statement-breakpoint
CREATE UNIQUE INDEX "deposits_in_order" ON "deposits" USING btree ("seq");--> statement-breakpoint
CREATE INDEX "deposits_by_group" ON "deposits" USING btree ("group_id");--> statement-breakpoint
CREATE INDEX "deposits_by_user" ON "deposits" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "deposits_by_status" ON "deposits" USING btree ("status","seq");--> statement-breakpoint
CREATE INDEX "deposits_by_tx" ON "deposits" USING btree ("tx_hash");--> statement-breakpoint
CREATE INDEX "incoming_due" ON "incoming" USING btree ("chain","due_at") WHERE due_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "refunds_in_order" ON "refunds" USING btree ("deposit_id","ordinal");--> statement-breakpoint
CREATE INDEX "refunds_sent" ON "refunds" USING btree ("withdrawal_id") WHERE status = 'SENT' and not signalled;--> statement-breakpoint
CREATE UNIQUE INDEX "refunds_one_at_a_time" ON "refunds" USING btree ("deposit_id") WHERE status <> 'FAILED';--> statement-breakpoint
CREATE INDEX "sagas_open" ON "sagas" USING btree ("dispatch_at") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "events_by_withdrawal" ON "events" USING btree ("withdrawal_id") WHERE withdrawal_id is not null;--> statement-breakpoint
CREATE INDEX "events_by_type" ON "events" USING btree ("type","commit","id") WHERE type <> 'withdrawal.updated';--> statement-breakpoint
CREATE INDEX "attempts_by_hash" ON "attempts" USING btree ("tx_hash") WHERE tx_hash <> key;--> statement-breakpoint
CREATE INDEX "attempts_by_provider_id" ON "attempts" USING btree ("provider_id") WHERE provider_id is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "slots_nonce" ON "slots" USING btree ("lane_id","nonce") WHERE nonce is not null and not nonce_unused;--> statement-breakpoint
CREATE INDEX "slots_live" ON "slots" USING btree ("lane_id") WHERE ended_at is null;--> statement-breakpoint
CREATE INDEX "slots_ended" ON "slots" USING btree ("lane_id","height") WHERE ended_at is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "postings_once" ON "postings" USING btree ("subject",(case when kind in ('settle', 'release') then 'end' else kind end));--> statement-breakpoint
CREATE INDEX "postings_by_user" ON "postings" USING btree ("user_id","id") WHERE user_id is not null;--> statement-breakpoint
CREATE INDEX "address_book_by_user" ON "address_book" USING btree ("user_id","seq");--> statement-breakpoint
CREATE INDEX "deliveries_due" ON "deliveries" USING btree ("receiver","due_at") WHERE due_at is not null;--> statement-breakpoint
CREATE INDEX "withdrawals_newest" ON "withdrawals" USING btree ("created_at","seq");--> statement-breakpoint
CREATE INDEX "withdrawals_by_user" ON "withdrawals" USING btree ("user_id","created_at","seq");--> statement-breakpoint
CREATE INDEX "withdrawals_by_lane" ON "withdrawals" USING btree ("lane_id","created_at","seq") WHERE lane_id is not null;--> statement-breakpoint
CREATE INDEX "withdrawals_not_paid" ON "withdrawals" USING btree ("outcome","created_at","seq") WHERE outcome <> 'paid';--> statement-breakpoint
CREATE INDEX "withdrawals_ready" ON "withdrawals" USING btree ("chain","due_at","seq") WHERE queue = 'ready';--> statement-breakpoint
CREATE INDEX "withdrawals_unfunded" ON "withdrawals" USING btree ("chain","asset","seq") WHERE queue = 'funds';--> statement-breakpoint
CREATE INDEX "withdrawals_unfunded_size" ON "withdrawals" USING btree ("chain","asset","amount") WHERE queue = 'funds';--> statement-breakpoint
CREATE INDEX "withdrawals_tied" ON "withdrawals" USING btree ("source_lane_id") WHERE queue = 'tied';--> statement-breakpoint
CREATE INDEX "withdrawals_screening" ON "withdrawals" USING btree ("chain","due_at") WHERE queue = 'screening';--> statement-breakpoint
CREATE INDEX "withdrawals_frozen" ON "withdrawals" USING btree ("chain") WHERE queue = 'frozen';