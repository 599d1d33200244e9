CREATE TABLE "queued_mails" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"secret" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "sso_identities" ALTER COLUMN "subject" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "sso_identities" ADD COLUMN "stable_id" text;--> statement-breakpoint
ALTER TABLE "sso_providers" ADD COLUMN "domain" text DEFAULT '' NOT NULL;