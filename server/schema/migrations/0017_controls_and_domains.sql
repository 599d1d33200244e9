CREATE TABLE "finding_controls" (
	"customer_id" uuid NOT NULL,
	"finding_id" uuid NOT NULL,
	"control" text NOT NULL,
	CONSTRAINT "finding_controls_finding_id_control_pk" PRIMARY KEY("finding_id","control")
);
--> statement-breakpoint
CREATE TABLE "domains" (
	"vendor_id" uuid PRIMARY KEY NOT NULL,
	"host" text NOT NULL,
	"proof" text NOT NULL,
	"proved_at" timestamp (3) with time zone
);
--> statement-breakpoint
ALTER TABLE "finding_controls" ADD CONSTRAINT "finding_controls_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "finding_controls" ADD CONSTRAINT "finding_controls_finding_id_findings_id_fk" FOREIGN KEY ("finding_id") REFERENCES "public"."findings"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "domains" ADD CONSTRAINT "domains_vendor_id_vendors_id_fk" FOREIGN KEY ("vendor_id") REFERENCES "public"."vendors"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "finding_controls_control_index" ON "finding_controls" USING btree ("control");--> statement-breakpoint
CREATE UNIQUE INDEX "domains_proved_once" ON "domains" USING btree ("host") WHERE "domains"."proved_at" is not null;