CREATE TABLE "kept_documents" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"customer_name" text NOT NULL,
	"signer_name" text NOT NULL,
	"signed_at" timestamp (3) with time zone NOT NULL,
	"targets" text DEFAULT '' NOT NULL,
	"storage_key" text NOT NULL,
	"size" bigint NOT NULL,
	"paper_storage_key" text,
	"paper" jsonb
);
--> statement-breakpoint
CREATE TABLE "instalments" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"version" integer DEFAULT 1 NOT NULL,
	"order_id" uuid NOT NULL,
	"customer_id" uuid,
	"assessment_id" uuid,
	"position" integer NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"amount" bigint NOT NULL,
	"tax" bigint NOT NULL,
	"against_id" uuid,
	"is_deducted" boolean DEFAULT false NOT NULL,
	"is_cancellation" boolean DEFAULT false NOT NULL,
	"resale_credit" bigint DEFAULT 0 NOT NULL,
	"reason" text DEFAULT '' NOT NULL,
	"due_on" date,
	"invoiced_on" date,
	"invoice_number" text DEFAULT '' NOT NULL,
	"buyer" jsonb,
	"paid_on" date
);
--> statement-breakpoint
CREATE TABLE "order_items" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"order_id" uuid NOT NULL,
	"customer_id" uuid,
	"assessment_id" uuid,
	"line_id" uuid,
	"service_id" uuid,
	"name" text NOT NULL,
	"days" numeric NOT NULL,
	"bought" bigint NOT NULL,
	"resold" bigint NOT NULL,
	"earned_on" date,
	"is_credited" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
ALTER TABLE "subscriptions" DROP CONSTRAINT "subscriptions_one_renewal";--> statement-breakpoint
ALTER TABLE "orders" DROP CONSTRAINT "orders_customer_id_customers_id_fk";
--> statement-breakpoint
ALTER TABLE "orders" DROP CONSTRAINT "orders_subscription_id_subscriptions_id_fk";
--> statement-breakpoint
ALTER TABLE "orders" DROP CONSTRAINT "orders_quote_id_quotes_id_fk";
--> statement-breakpoint
ALTER TABLE "orders" ALTER COLUMN "customer_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ALTER COLUMN "subscription_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "quote_name" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "term_starts_on" date;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "term_ends_on" date;--> statement-breakpoint
ALTER TABLE "orders" ADD COLUMN "buyer" jsonb;--> statement-breakpoint
ALTER TABLE "quote_lines" ADD COLUMN "bundle" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "quote_lines" ADD COLUMN "recurs" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "quote_lines" ADD COLUMN "discount" numeric DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "renewed_lines" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "quotes" ADD COLUMN "withdraw_reason" text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE "subscription_lines" ADD COLUMN "bundle" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "subscription_lines" ADD COLUMN "recurs" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "subscription_lines" ADD COLUMN "discount" numeric DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "instalments" ADD CONSTRAINT "instalments_order_id_orders_id_fk" FOREIGN KEY ("order_id") REFERENCES "public"."orders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "instalments" ADD CONSTRAINT "instalments_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "instalments" ADD CONSTRAINT "instalments_assessment_id_assessments_id_fk" FOREIGN KEY ("assessment_id") REFERENCES "public"."assessments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "order_items" ADD CONSTRAINT "order_items_order_id_orders_id_fk" FOREIGN KEY ("order_id") REFERENCES "public"."orders"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "order_items" ADD CONSTRAINT "order_items_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "order_items" ADD CONSTRAINT "order_items_assessment_id_assessments_id_fk" FOREIGN KEY ("assessment_id") REFERENCES "public"."assessments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "order_items" ADD CONSTRAINT "order_items_line_id_subscription_lines_id_fk" FOREIGN KEY ("line_id") REFERENCES "public"."subscription_lines"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "order_items" ADD CONSTRAINT "order_items_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "instalments_order_id_index" ON "instalments" USING btree ("order_id");--> statement-breakpoint
CREATE INDEX "instalments_assessment_id_index" ON "instalments" USING btree ("assessment_id");--> statement-breakpoint
CREATE INDEX "instalments_against_id_index" ON "instalments" USING btree ("against_id");--> statement-breakpoint
CREATE INDEX "order_items_order_id_index" ON "order_items" USING btree ("order_id");--> statement-breakpoint
CREATE INDEX "order_items_assessment_id_index" ON "order_items" USING btree ("assessment_id");--> statement-breakpoint
CREATE INDEX "order_items_line_id_index" ON "order_items" USING btree ("line_id");--> statement-breakpoint
CREATE INDEX "order_items_earned_on_index" ON "order_items" USING btree ("earned_on");--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_subscription_id_subscriptions_id_fk" FOREIGN KEY ("subscription_id") REFERENCES "public"."subscriptions"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "orders" ADD CONSTRAINT "orders_quote_id_quotes_id_fk" FOREIGN KEY ("quote_id") REFERENCES "public"."quotes"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "orders_customer_id_index" ON "orders" USING btree ("customer_id");--> statement-breakpoint
CREATE UNIQUE INDEX "subscriptions_one_next_term" ON "subscriptions" USING btree ("renews_id") WHERE "subscriptions"."status" <> 'cancelled';--> statement-breakpoint
-- An order's lines are the next ones of its subscription: a change has its quote's, and the first sale the rest.
CREATE TEMPORARY TABLE ordered_lines AS
WITH counted AS (
  SELECT orders.id, subscription_id, orders.created_at, orders.quote_id,
    orders.quote_id IS DISTINCT FROM subscriptions.quote_id AS is_change,
    (SELECT count(*) FROM quote_lines WHERE quote_lines.quote_id = orders.quote_id) AS quoted,
    (SELECT count(*) FROM subscription_lines WHERE subscription_id = subscriptions.id) AS in_term
  FROM orders JOIN subscriptions ON subscriptions.id = subscription_id
), bounded AS (
  SELECT *, in_term - coalesce(sum(quoted) OVER (PARTITION BY subscription_id ORDER BY is_change, created_at, id
    ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING), 0) AS ends_before FROM counted
)
SELECT DISTINCT ON (line.id) line.id AS line_id, bounded.id AS order_id, bounded.quote_id, bounded.created_at
FROM subscription_lines line JOIN bounded USING (subscription_id) WHERE line.position < ends_before
ORDER BY line.id, ends_before;--> statement-breakpoint
UPDATE quote_lines SET recurs = service_id IS NOT NULL;--> statement-breakpoint
-- A sale without a quote did not store its discount, so that is worked back from the price.
UPDATE subscription_lines line SET recurs = true,
  bundle = (SELECT min(position) FROM subscription_lines other WHERE other.subscription_id = line.subscription_id
    AND coalesce(other.lead_line_id, other.id) = coalesce(line.lead_line_id, line.id)),
  discount = coalesce(
    (SELECT discount FROM quotes WHERE quotes.id = ordered_lines.quote_id),
    (SELECT greatest(0, round(100 - 10000.0 * line.list_price
        / nullif(line.days * line.day_rate * line.assessments_per_term * (100 - plans.discount), 0), 2))
      FROM subscriptions JOIN plans ON plans.id = plan_id
      WHERE subscriptions.id = line.subscription_id AND line.override ->> 'listPrice' IS NULL),
    0)
FROM ordered_lines WHERE line_id = line.id AND service_id IS NOT NULL;--> statement-breakpoint
UPDATE quotes SET renewed_lines = (
  SELECT count(*) FROM ordered_lines JOIN subscription_lines line ON line.id = line_id
  WHERE line.subscription_id = quotes.for_subscription_id
    AND ordered_lines.created_at <= (SELECT min(created_at) FROM quotes first WHERE first.number = quotes.number))
WHERE kind = 'renewal';--> statement-breakpoint
UPDATE quotes SET gaps = gaps || '["An earlier version drafted this renewal, and may have merged its lines. Delete it and renew again."]'
WHERE kind = 'renewal' AND status = 'draft' AND (SELECT count(*) FROM orders WHERE subscription_id = for_subscription_id) > 1;--> statement-breakpoint
-- Quotes whose next revision was deleted as a draft.
UPDATE quotes SET status = CASE WHEN answered_at IS NULL THEN 'expired' ELSE 'declined' END
WHERE status = 'superseded' AND NOT EXISTS (SELECT FROM quotes later WHERE later.number = quotes.number AND later.revision > quotes.revision);--> statement-breakpoint
UPDATE orders SET term_starts_on = subscriptions.starts_on, term_ends_on = subscriptions.ends_on,
  quote_name = coalesce((SELECT 'Q-' || number || CASE WHEN revision > 1 THEN '.' || revision ELSE '' END FROM quotes WHERE quotes.id = orders.quote_id), ''),
  buyer = (
    SELECT jsonb_build_object('billTo', coalesce(nullif(legal_name, ''), name), 'billingAddress', address,
      'billingEmail', coalesce(nullif(billing_email, ''), contact_email), 'taxId', tax_id)
    FROM (
      SELECT legal_name, name, address, billing_email, contact_email, tax_id, 1 AS rank FROM vendors WHERE id = orders.seller_id AND NOT is_house
      UNION ALL
      SELECT legal_name, name, address, billing_email, contact_email, tax_id, 2 FROM customers WHERE id = orders.customer_id
    ) company ORDER BY rank LIMIT 1)
FROM subscriptions WHERE subscriptions.id = subscription_id;--> statement-breakpoint
ALTER TABLE orders ALTER term_starts_on SET NOT NULL, ALTER term_ends_on SET NOT NULL, ALTER buyer SET NOT NULL;--> statement-breakpoint
INSERT INTO order_items (order_id, customer_id, line_id, service_id, name, days, bought, resold, assessment_id, earned_on)
SELECT order_id, line.customer_id, line.id, service_id, line.name, days,
  wholesale_price * round / rounds - wholesale_price * (round - 1) / rounds,
  resale_price * round / rounds - resale_price * (round - 1) / rounds,
  paid.id, (paid.delivered_at AT TIME ZONE (SELECT time_zone FROM firm))::date
FROM subscription_lines line JOIN ordered_lines ON line_id = line.id
CROSS JOIN LATERAL greatest(assessments_per_term, 1) rounds
CROSS JOIN LATERAL generate_series(1, rounds) round
LEFT JOIN LATERAL (
  SELECT id, delivered_at FROM assessments WHERE subscription_line_id = coalesce(line.lead_line_id, line.id)
  ORDER BY number OFFSET round - 1 LIMIT 1) paid ON true;--> statement-breakpoint
UPDATE order_items item SET earned_on = (
  SELECT CASE WHEN count(*) = 0 THEN (SELECT sold_on FROM orders WHERE id = item.order_id) ELSE min(earned_on) END
  FROM order_items round WHERE round.order_id = item.order_id AND round.service_id IS NOT NULL)
WHERE service_id IS NULL;--> statement-breakpoint
INSERT INTO instalments (created_at, order_id, customer_id, position, kind, name, amount, tax, due_on, invoiced_on, buyer)
SELECT orders.created_at, orders.id, customer_id, 0, 'signing', 'On signing', bought, CASE WHEN is_house THEN resale_tax ELSE 0 END,
  sold_on, invoiced_on, CASE WHEN invoiced_on IS NOT NULL THEN buyer END
FROM orders JOIN vendors ON vendors.id = seller_id;--> statement-breakpoint
DROP TABLE ordered_lines;--> statement-breakpoint
ALTER TABLE orders DROP COLUMN invoiced_on;--> statement-breakpoint
ALTER TABLE subscription_lines DROP COLUMN lead_line_id;--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OF bought, resold, resale_tax, currency, sold_on OR DELETE ON orders
  FOR EACH ROW EXECUTE FUNCTION refuse_change();--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OF order_id, bought, resold OR DELETE ON order_items
  FOR EACH ROW EXECUTE FUNCTION refuse_change();--> statement-breakpoint
CREATE TRIGGER append_only BEFORE UPDATE OF order_id, kind, amount, tax, resale_credit, against_id, is_deducted, reason OR DELETE ON instalments
  FOR EACH ROW EXECUTE FUNCTION refuse_change();
