CREATE TABLE "finding_fields" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"key" text NOT NULL,
	"label" text NOT NULL,
	"type" text NOT NULL,
	"choices" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"help" text DEFAULT '' NOT NULL,
	"built_in" boolean DEFAULT false NOT NULL,
	"required" boolean DEFAULT false NOT NULL,
	"internal" boolean DEFAULT false NOT NULL,
	"retired" boolean DEFAULT false NOT NULL,
	"order" integer NOT NULL,
	CONSTRAINT "finding_fields_key_unique" UNIQUE("key")
);
--> statement-breakpoint
ALTER TABLE "finding_templates" ADD COLUMN "other_cwes" integer[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "finding_templates" ADD COLUMN "custom" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "finding_revisions" ADD COLUMN "other_cwes" integer[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "finding_revisions" ADD COLUMN "custom" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "findings" ADD COLUMN "other_cwes" integer[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "findings" ADD COLUMN "custom" jsonb DEFAULT '{}'::jsonb NOT NULL;