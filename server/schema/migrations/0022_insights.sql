CREATE SCHEMA "derived";
--> statement-breakpoint
CREATE TABLE "derived"."finding_spans" (
	"finding_id" uuid NOT NULL,
	"starts_at" timestamp (3) with time zone NOT NULL,
	"ends_at" timestamp (3) with time zone,
	"marks" text[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "derived"."mark_totals" (
	"mark" text NOT NULL,
	"count" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "derived"."marked_in" (
	"time_zone" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "derived"."stale_findings" (
	"finding_id" uuid NOT NULL
);
--> statement-breakpoint
CREATE INDEX "finding_spans_finding_id_index" ON "derived"."finding_spans" USING btree ("finding_id");--> statement-breakpoint
CREATE INDEX "finding_spans_starts_at_index" ON "derived"."finding_spans" USING btree ("starts_at") WHERE "derived"."finding_spans"."ends_at" is null;--> statement-breakpoint
CREATE INDEX "finding_spans_ends_at_index" ON "derived"."finding_spans" USING btree ("ends_at") WHERE "derived"."finding_spans"."ends_at" is not null;--> statement-breakpoint
CREATE UNIQUE INDEX "mark_totals_one_each" ON "derived"."mark_totals" USING btree (md5("mark"));--> statement-breakpoint
CREATE INDEX "stale_findings_finding_id_index" ON "derived"."stale_findings" USING btree ("finding_id");--> statement-breakpoint
-- Triggers, so that no way of writing, be it a cascade, an undo or a restore, can leave the insights behind.
CREATE FUNCTION derived.finding_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO derived.stale_findings VALUES (coalesce(NEW.id, OLD.id));
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE FUNCTION derived.part_of_finding_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO derived.stale_findings
    SELECT DISTINCT id FROM (VALUES (NEW.finding_id), (OLD.finding_id)) changed (id) WHERE id IS NOT NULL;
  RETURN NULL;
END $$;
--> statement-breakpoint
CREATE TRIGGER stale_insights AFTER INSERT OR DELETE OR UPDATE OF published_at ON findings
  FOR EACH ROW EXECUTE FUNCTION derived.finding_changed();
--> statement-breakpoint
CREATE TRIGGER stale_insights AFTER INSERT OR DELETE OR UPDATE ON finding_revisions
  FOR EACH ROW EXECUTE FUNCTION derived.part_of_finding_changed();
--> statement-breakpoint
CREATE TRIGGER stale_insights AFTER INSERT OR DELETE OR UPDATE ON finding_status_events
  FOR EACH ROW EXECUTE FUNCTION derived.part_of_finding_changed();
--> statement-breakpoint
CREATE TRIGGER stale_insights AFTER INSERT OR DELETE OR UPDATE ON deadline_moves
  FOR EACH ROW EXECUTE FUNCTION derived.part_of_finding_changed();
