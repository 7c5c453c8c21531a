ALTER TABLE "deposits" ADD COLUMN "reported_by" text;--> statement-breakpoint
ALTER TABLE "deposits" ADD COLUMN "above_threshold" boolean DEFAULT false NOT NULL;