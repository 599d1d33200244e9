CREATE TABLE "sign_in_rules" (
	"company_id" uuid PRIMARY KEY NOT NULL,
	"requires_passkey" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "factors" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"person_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"secret" text,
	"counter" bigint DEFAULT 0 NOT NULL,
	"credential_id" text,
	"public_key" text,
	"host" text,
	"was_added" boolean DEFAULT false NOT NULL,
	"used_at" timestamp (3) with time zone,
	"removed_at" timestamp (3) with time zone,
	CONSTRAINT "factors_credentialId_unique" UNIQUE("credential_id")
);
--> statement-breakpoint
CREATE TABLE "spent_proofs" (
	"hash" text PRIMARY KEY NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "sso_providers" ADD COLUMN "protocol" text DEFAULT 'oidc' NOT NULL;--> statement-breakpoint
ALTER TABLE "sso_providers" ADD COLUMN "sign_on_url" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "sso_providers" ADD COLUMN "certificates" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "passkey_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "code_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "sessions" ADD COLUMN "provider_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "factors" ADD CONSTRAINT "factors_person_id_people_id_fk" FOREIGN KEY ("person_id") REFERENCES "public"."people"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "factors_person_id_index" ON "factors" USING btree ("person_id");--> statement-breakpoint
INSERT INTO "factors" ("created_at", "person_id", "kind", "name", "secret", "counter")
SELECT "created_at", "id", 'app', 'Authenticator app', "totp_secret", "totp_step" FROM "people" WHERE "totp_secret" IS NOT NULL;--> statement-breakpoint
ALTER TABLE "people" DROP COLUMN "totp_secret";--> statement-breakpoint
ALTER TABLE "people" DROP COLUMN "totp_step";