ALTER TABLE "scan_subjects" ADD COLUMN "is_unfinished" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "scans" ADD COLUMN "scanned_at" timestamp (3) with time zone;--> statement-breakpoint
ALTER TABLE "scans" ADD COLUMN "tried_ports" jsonb;--> statement-breakpoint
ALTER TABLE "observations" DROP COLUMN "sequence";--> statement-breakpoint
-- Which ports an earlier Nmap or Masscan run tried was not kept, so it closes none that an older file adds.
UPDATE "scans" SET "scanned_at" = "created_at",
  "tried_ports" = CASE WHEN "format" IN ('nmap-xml', 'masscan-json') THEN '{}'::jsonb END
WHERE "status" = 'done';
