CREATE TABLE "running_imports" (
	"place" text PRIMARY KEY NOT NULL,
	"run_id" uuid NOT NULL,
	"user_id" uuid NOT NULL,
	"done" integer NOT NULL,
	"total" integer NOT NULL,
	"touched_at" timestamp (3) with time zone NOT NULL
);
--> statement-breakpoint
CREATE INDEX "assets_with_aliases" ON "assets" USING btree ("customer_id") WHERE "assets"."aliases" <> '{}';--> statement-breakpoint
CREATE INDEX "customers_external_reference_index" ON "customers" USING btree ("external_reference");--> statement-breakpoint
CREATE INDEX "findings_customer_id_reference_index" ON "findings" USING btree ("customer_id","reference");