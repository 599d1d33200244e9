CREATE TABLE "ai_consents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"customer_id" uuid NOT NULL,
	"host" text NOT NULL,
	"user_id" uuid,
	"basis" text DEFAULT '' NOT NULL,
	CONSTRAINT "ai_consents_customerId_unique" UNIQUE("customer_id")
);
--> statement-breakpoint
CREATE TABLE "chat_readings" (
	"chat_id" uuid NOT NULL,
	"customer_id" uuid,
	"user_id" uuid NOT NULL,
	"read_ms" bigint NOT NULL,
	CONSTRAINT "chat_readings_chat_id_user_id_pk" PRIMARY KEY("chat_id","user_id")
);
--> statement-breakpoint
CREATE TABLE "last_sign_ins" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"signed_in_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
ALTER TABLE "chats" ADD COLUMN "is_followed_up" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "people" ADD COLUMN "former_password_hashes" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "ai_consents" ADD CONSTRAINT "ai_consents_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "ai_consents" ADD CONSTRAINT "ai_consents_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chat_readings" ADD CONSTRAINT "chat_readings_chat_id_chats_id_fk" FOREIGN KEY ("chat_id") REFERENCES "public"."chats"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chat_readings" ADD CONSTRAINT "chat_readings_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "chat_readings" ADD CONSTRAINT "chat_readings_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "last_sign_ins" ADD CONSTRAINT "last_sign_ins_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
INSERT INTO "last_sign_ins" SELECT "id", "last_sign_in_at" FROM "users" WHERE "last_sign_in_at" IS NOT NULL;--> statement-breakpoint
ALTER TABLE "users" DROP COLUMN "last_sign_in_at";--> statement-breakpoint
-- Nothing says what was read before, and old chats must not all come back as new.
INSERT INTO "chat_readings" ("chat_id", "customer_id", "user_id", "read_ms")
SELECT "id", "customer_id", "started_by_id", "last_message_ms" FROM "chats"
UNION SELECT "id", "chats"."customer_id", "user_id", "last_message_ms" FROM "chats" JOIN "chat_participants" ON "chat_id" = "id";--> statement-breakpoint
UPDATE "people" SET "recovery_code_hashes" = '{}' WHERE "is_locked_down";
