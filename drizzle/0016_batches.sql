ALTER TABLE "attempts" ADD COLUMN "drop_for" uuid;--> statement-breakpoint
ALTER TABLE "withdrawals" ADD COLUMN "alone" boolean;