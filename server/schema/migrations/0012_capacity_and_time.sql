CREATE TABLE "cost_rates" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"user_id" uuid,
	"starts_on" date NOT NULL,
	"currency" text NOT NULL,
	"day_cost" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "time_entries" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"user_id" uuid NOT NULL,
	"customer_id" uuid,
	"assessment_id" uuid,
	"round_key" uuid NOT NULL,
	"on" date NOT NULL,
	"hours" numeric NOT NULL,
	"hours_per_day" numeric NOT NULL
);
--> statement-breakpoint
CREATE TABLE "timesheets" (
	"user_id" uuid NOT NULL,
	"week_of" date NOT NULL,
	"confirmed_through" date NOT NULL,
	CONSTRAINT "timesheets_user_id_week_of_pk" PRIMARY KEY("user_id","week_of")
);
--> statement-breakpoint
CREATE TABLE "work_patterns" (
	"user_id" uuid PRIMARY KEY NOT NULL,
	"version" integer NOT NULL,
	"region" text DEFAULT '' NOT NULL,
	"week" jsonb NOT NULL,
	"skills" uuid[] NOT NULL
);
--> statement-breakpoint
ALTER TABLE "bookings" ADD COLUMN "is_half_day" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "bookings" ADD COLUMN "held_for_quote_id" uuid;--> statement-breakpoint
ALTER TABLE "bookings" ADD COLUMN "held_for_round_id" uuid;--> statement-breakpoint
ALTER TABLE "order_items" ADD COLUMN "round_key" uuid;--> statement-breakpoint
ALTER TABLE "cost_rates" ADD CONSTRAINT "cost_rates_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "time_entries" ADD CONSTRAINT "time_entries_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "time_entries" ADD CONSTRAINT "time_entries_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "time_entries" ADD CONSTRAINT "time_entries_assessment_id_assessments_id_fk" FOREIGN KEY ("assessment_id") REFERENCES "public"."assessments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "timesheets" ADD CONSTRAINT "timesheets_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "work_patterns" ADD CONSTRAINT "work_patterns_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "time_entries_user_id_on_index" ON "time_entries" USING btree ("user_id","on");--> statement-breakpoint
CREATE INDEX "time_entries_assessment_id_index" ON "time_entries" USING btree ("assessment_id");--> statement-breakpoint
CREATE INDEX "time_entries_on_index" ON "time_entries" USING btree ("on");--> statement-breakpoint
ALTER TABLE "bookings" ADD CONSTRAINT "bookings_held_for_quote_id_quotes_id_fk" FOREIGN KEY ("held_for_quote_id") REFERENCES "public"."quotes"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "bookings" ADD CONSTRAINT "bookings_held_for_round_id_assessments_id_fk" FOREIGN KEY ("held_for_round_id") REFERENCES "public"."assessments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "order_items_round_key_index" ON "order_items" USING btree ("round_key");--> statement-breakpoint
UPDATE order_items SET round_key = assessment_id;
