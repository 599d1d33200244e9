CREATE TABLE "merged_customers" (
	"former_id" uuid PRIMARY KEY NOT NULL,
	"customer_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE TABLE "contacts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"customer_id" uuid,
	"vendor_id" uuid,
	"name" text NOT NULL,
	"job_title" text DEFAULT '' NOT NULL,
	"email" text DEFAULT '' NOT NULL,
	"phone" text DEFAULT '' NOT NULL,
	"purposes" text[] DEFAULT '{}' NOT NULL
);
--> statement-breakpoint
CREATE TABLE "changes" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"sequence" bigint GENERATED ALWAYS AS IDENTITY (sequence name "changes_sequence_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"action" text NOT NULL,
	"effect" text NOT NULL,
	"record_id" uuid,
	"owner_id" uuid,
	"name" text DEFAULT '' NOT NULL,
	"former_name" text,
	"currency" text,
	"user_id" uuid,
	"through" text NOT NULL,
	"by_token" boolean NOT NULL,
	"call" text DEFAULT '' NOT NULL,
	"batch_id" uuid NOT NULL,
	"values" jsonb NOT NULL,
	"secrets" text[] NOT NULL,
	"is_undone" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
ALTER TABLE "saved_views" ADD COLUMN "columns" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "saved_views" ADD COLUMN "shared" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "merged_customers" ADD CONSTRAINT "merged_customers_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "contacts" ADD CONSTRAINT "contacts_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "contacts" ADD CONSTRAINT "contacts_vendor_id_vendors_id_fk" FOREIGN KEY ("vendor_id") REFERENCES "public"."vendors"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "contacts_customer_id_index" ON "contacts" USING btree ("customer_id");--> statement-breakpoint
CREATE INDEX "contacts_vendor_id_index" ON "contacts" USING btree ("vendor_id");--> statement-breakpoint
CREATE INDEX "changes_record_id_sequence_index" ON "changes" USING btree ("record_id","sequence");--> statement-breakpoint
CREATE INDEX "changes_batch_id_index" ON "changes" USING btree ("batch_id");--> statement-breakpoint
CREATE INDEX "changes_owner_id_index" ON "changes" USING btree ("owner_id");--> statement-breakpoint
-- A merge hands an authorization to another customer. Nothing else of it may change.
DROP TRIGGER append_only ON authorizations;--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE ON authorizations FOR EACH ROW
  WHEN (OLD.customer_id = NEW.customer_id OR to_jsonb(OLD) - 'customer_id' <> to_jsonb(NEW) - 'customer_id')
  EXECUTE FUNCTION refuse_change();
