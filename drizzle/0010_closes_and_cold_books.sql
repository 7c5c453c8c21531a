CREATE TABLE "former_labels" (
	"lane_id" integer NOT NULL,
	"until" timestamp (3) with time zone NOT NULL,
	"last_posting" bigint NOT NULL,
	"label" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "closes" (
	"at" timestamp (3) with time zone PRIMARY KEY NOT NULL,
	"last_posting" bigint NOT NULL,
	"last_commit" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "holders" (
	"holder" text NOT NULL,
	"at" timestamp (3) with time zone NOT NULL,
	"name" text NOT NULL,
	"chain" text NOT NULL,
	"backend" text,
	"height" bigint,
	"read_at" timestamp (3) with time zone,
	CONSTRAINT "holders_holder_at_pk" PRIMARY KEY("holder","at")
);
--> statement-breakpoint
CREATE TABLE "journal_pages" (
	"page" integer PRIMARY KEY NOT NULL,
	"earliest" timestamp (3) with time zone,
	"latest" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "page_totals" (
	"measure" text NOT NULL,
	"page" integer NOT NULL,
	"name" text NOT NULL,
	"holder" text NOT NULL,
	"asset" text NOT NULL,
	"amount" numeric(78, 0) NOT NULL,
	CONSTRAINT "page_totals_measure_page_name_holder_asset_pk" PRIMARY KEY("measure","page","name","holder","asset")
);
--> statement-breakpoint
CREATE TABLE "cold_readings" (
	"address" text PRIMARY KEY NOT NULL,
	"chain" text NOT NULL,
	"height" bigint,
	"read_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "postings" ADD COLUMN "address" text;--> statement-breakpoint
CREATE INDEX "former_labels_by_lane" ON "former_labels" USING btree ("lane_id","until");--> statement-breakpoint
CREATE INDEX "postings_by_address" ON "postings" USING btree ("address") WHERE address is not null;