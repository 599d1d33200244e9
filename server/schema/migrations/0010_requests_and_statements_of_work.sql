CREATE TABLE "clauses" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"vendor_id" uuid NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"text" text NOT NULL,
	"edition" integer DEFAULT 1 NOT NULL,
	"is_default" boolean DEFAULT false NOT NULL,
	"active" boolean DEFAULT true NOT NULL
);
--> statement-breakpoint
CREATE TABLE "quote_files" (
	"customer_id" uuid NOT NULL,
	"quote_id" uuid NOT NULL,
	"copy" text NOT NULL,
	"storage_key" text NOT NULL,
	"size" bigint NOT NULL,
	"sha256" text NOT NULL,
	CONSTRAINT "quote_files_quote_id_copy_pk" PRIMARY KEY("quote_id","copy")
);
--> statement-breakpoint
CREATE TABLE "signing_links" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"customer_id" uuid NOT NULL,
	"quote_id" uuid NOT NULL,
	"email" text NOT NULL,
	"token_hash" text,
	"code_hash" text,
	"code_sent_at" timestamp (3) with time zone,
	"codes_sent" integer DEFAULT 0 NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	CONSTRAINT "signing_links_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
CREATE TABLE "requests" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"customer_id" uuid NOT NULL,
	"seller_id" uuid,
	"name" text NOT NULL,
	"status" text NOT NULL,
	"lines" jsonb NOT NULL,
	"targets" text DEFAULT '' NOT NULL,
	"earliest_on" date,
	"latest_on" date,
	"note" text DEFAULT '' NOT NULL,
	"asked_by" text DEFAULT '' NOT NULL,
	"email" text NOT NULL,
	"close_reason" text DEFAULT '' NOT NULL,
	"round_id" uuid,
	"quote_number" integer,
	"token_hash" text,
	CONSTRAINT "requests_tokenHash_unique" UNIQUE("token_hash")
);
--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "deliverables" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "assumptions" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "schedule" jsonb DEFAULT '[{"due":"signing","percent":100}]'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "legal_terms_id" uuid;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "legal_terms" jsonb;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "sent_by_name" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "change_request" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "signer_email" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "signer_address" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "signed_sha256" text;--> statement-breakpoint
ALTER TABLE "clauses" ADD CONSTRAINT "clauses_vendor_id_vendors_id_fk" FOREIGN KEY ("vendor_id") REFERENCES "public"."vendors"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quote_files" ADD CONSTRAINT "quote_files_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "quote_files" ADD CONSTRAINT "quote_files_quote_id_quotes_id_fk" FOREIGN KEY ("quote_id") REFERENCES "public"."quotes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signing_links" ADD CONSTRAINT "signing_links_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "signing_links" ADD CONSTRAINT "signing_links_quote_id_quotes_id_fk" FOREIGN KEY ("quote_id") REFERENCES "public"."quotes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "requests" ADD CONSTRAINT "requests_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "requests" ADD CONSTRAINT "requests_seller_id_vendors_id_fk" FOREIGN KEY ("seller_id") REFERENCES "public"."vendors"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "requests" ADD CONSTRAINT "requests_round_id_assessments_id_fk" FOREIGN KEY ("round_id") REFERENCES "public"."assessments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "clauses_vendor_id_index" ON "clauses" USING btree ("vendor_id");--> statement-breakpoint
CREATE INDEX "signing_links_quote_id_index" ON "signing_links" USING btree ("quote_id");--> statement-breakpoint
CREATE INDEX "requests_customer_id_index" ON "requests" USING btree ("customer_id");--> statement-breakpoint
CREATE INDEX "requests_round_id_index" ON "requests" USING btree ("round_id");--> statement-breakpoint
CREATE INDEX "requests_quote_number_index" ON "requests" USING btree ("quote_number");--> statement-breakpoint
ALTER TABLE "quotes" ADD CONSTRAINT "quotes_legal_terms_id_clauses_id_fk" FOREIGN KEY ("legal_terms_id") REFERENCES "public"."clauses"("id") ON DELETE set null ON UPDATE no action;