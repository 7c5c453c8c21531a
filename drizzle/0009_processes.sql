CREATE TABLE "processes" (
	"id" text NOT NULL,
	"digest" text NOT NULL,
	"role" text NOT NULL,
	"policy_version" text,
	"loaded_at" timestamp (3) with time zone NOT NULL,
	"seen_at" timestamp (3) with time zone NOT NULL,
	"ended" boolean DEFAULT false NOT NULL,
	"answered" bigint NOT NULL,
	"refusal" text,
	CONSTRAINT "processes_id_digest_pk" PRIMARY KEY("id","digest")
);
--> statement-breakpoint
ALTER TABLE "workers" ADD COLUMN "configured" jsonb;--> statement-breakpoint
ALTER TABLE "lanes" ADD COLUMN "removal_accepted" boolean DEFAULT false NOT NULL;