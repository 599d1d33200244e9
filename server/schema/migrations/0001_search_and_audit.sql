CREATE EXTENSION IF NOT EXISTS unaccent;
--> statement-breakpoint
CREATE EXTENSION IF NOT EXISTS pg_trgm;
--> statement-breakpoint
-- Text as search compares it. The collation makes lower() work beyond ASCII on both databases.
CREATE FUNCTION fold(value text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN lower(unaccent('unaccent', value) COLLATE "und-x-icu");
--> statement-breakpoint
CREATE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END $$;
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_entries
  FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE ON authorizations
  FOR EACH ROW EXECUTE FUNCTION refuse_change();
--> statement-breakpoint
-- An import looks each row up by name.
CREATE INDEX customers_folded_name ON customers (fold(name));
--> statement-breakpoint
CREATE FUNCTION pattern_for(wanted text) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE
  RETURN '%' || regexp_replace(fold(wanted), '[\\%_]', '\\\&', 'g') || '%';
--> statement-breakpoint
CREATE FUNCTION as_text(items text[]) RETURNS text LANGUAGE sql IMMUTABLE PARALLEL SAFE RETURN array_to_string(items, ' ');
--> statement-breakpoint
ALTER TABLE findings ADD search_text text GENERATED ALWAYS AS (fold(title || chr(10) || reference || chr(10) || category || chr(10) || description)) STORED;
--> statement-breakpoint
CREATE INDEX findings_search ON findings USING gin (search_text gin_trgm_ops) WITH (gin_pending_list_limit = 256);
--> statement-breakpoint
ALTER TABLE customers ADD search_text text GENERATED ALWAYS AS (fold(name || chr(10) || website || chr(10) || contact_name || chr(10) || contact_email || chr(10) || external_reference)) STORED;
--> statement-breakpoint
CREATE INDEX customers_search ON customers USING gin (search_text gin_trgm_ops) WITH (gin_pending_list_limit = 256);
--> statement-breakpoint
ALTER TABLE assets ADD search_text text GENERATED ALWAYS AS (fold(name || chr(10) || address || chr(10) || as_text(tags) || chr(10) || owner || chr(10) || as_text(aliases))) STORED;
--> statement-breakpoint
CREATE INDEX assets_search ON assets USING gin (search_text gin_trgm_ops) WITH (gin_pending_list_limit = 256);
--> statement-breakpoint
CREATE INDEX customers_name_search ON customers USING gin (fold(name) gin_trgm_ops) WITH (fastupdate = off);
--> statement-breakpoint
CREATE INDEX projects_name_search ON projects USING gin (fold(name) gin_trgm_ops) WITH (fastupdate = off);
--> statement-breakpoint
CREATE INDEX assessments_name_search ON assessments USING gin (fold(name) gin_trgm_ops) WITH (fastupdate = off);
--> statement-breakpoint
-- The orders in which long lists open.
CREATE INDEX customers_by_name ON customers (name COLLATE "und-x-icu", created_at, id);
--> statement-breakpoint
CREATE INDEX projects_by_name ON projects (name COLLATE "und-x-icu", created_at, id);
--> statement-breakpoint
CREATE INDEX findings_by_title ON findings (title COLLATE "und-x-icu", created_at, id);
--> statement-breakpoint
CREATE INDEX findings_by_severity ON findings (array_position(ARRAY['info', 'low', 'medium', 'high', 'critical'], severity), created_at, id);
--> statement-breakpoint
CREATE INDEX findings_by_deadline ON findings (due_on, created_at, id);
