CREATE TABLE "report_sections" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"customer_id" uuid NOT NULL,
	"assessment_id" uuid NOT NULL,
	"key" text NOT NULL,
	"title" text,
	"text" text,
	"appendix" boolean,
	"shown" boolean,
	"position" integer
);
--> statement-breakpoint
CREATE TABLE "passages" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"title" text NOT NULL,
	"text" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "report_fonts" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"family" text NOT NULL,
	"face" text NOT NULL,
	"name" text NOT NULL,
	"storage_key" text NOT NULL,
	CONSTRAINT "report_fonts_family_face_unique" UNIQUE("family","face")
);
--> statement-breakpoint
CREATE TABLE "report_types" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"name" text NOT NULL,
	"is_default" boolean DEFAULT false NOT NULL,
	"design_id" uuid NOT NULL,
	"look" jsonb NOT NULL
);
--> statement-breakpoint
DROP INDEX "report_settings_is_one_row";--> statement-breakpoint
ALTER TABLE "assessments" ADD COLUMN "report_type_id" uuid;--> statement-breakpoint
ALTER TABLE "services" ADD COLUMN "report_type_id" uuid;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "name" text DEFAULT 'Classic' NOT NULL;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "is_default" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "vendor_id" uuid;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "artwork_name" text;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "artwork_storage_key" text;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "artwork_uploaded_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "letterhead_name" text;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "letterhead_storage_key" text;--> statement-breakpoint
ALTER TABLE "report_settings" ADD COLUMN "letterhead_uploaded_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "report_sections" ADD CONSTRAINT "report_sections_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "report_sections" ADD CONSTRAINT "report_sections_assessment_id_assessments_id_fk" FOREIGN KEY ("assessment_id") REFERENCES "public"."assessments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "report_types" ADD CONSTRAINT "report_types_design_id_report_settings_id_fk" FOREIGN KEY ("design_id") REFERENCES "public"."report_settings"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "report_sections_assessment_id_index" ON "report_sections" USING btree ("assessment_id");--> statement-breakpoint
ALTER TABLE "assessments" ADD CONSTRAINT "assessments_report_type_id_report_types_id_fk" FOREIGN KEY ("report_type_id") REFERENCES "public"."report_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "services" ADD CONSTRAINT "services_report_type_id_report_types_id_fk" FOREIGN KEY ("report_type_id") REFERENCES "public"."report_types"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "report_settings" ADD CONSTRAINT "report_settings_vendor_id_vendors_id_fk" FOREIGN KEY ("vendor_id") REFERENCES "public"."vendors"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "report_settings" ADD CONSTRAINT "report_settings_vendorId_unique" UNIQUE("vendor_id");