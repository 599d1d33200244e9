CREATE TABLE "parsed_texts" (
	"customer_id" uuid NOT NULL,
	"hash" text NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"blocks" text NOT NULL,
	CONSTRAINT "parsed_texts_customer_id_hash_pk" PRIMARY KEY("customer_id","hash")
);
--> statement-breakpoint
CREATE TABLE "kept_replies" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp (3) with time zone NOT NULL,
	"sealed" text
);
--> statement-breakpoint
ALTER TABLE "parsed_texts" ADD CONSTRAINT "parsed_texts_customer_id_customers_id_fk" FOREIGN KEY ("customer_id") REFERENCES "public"."customers"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "parsed_texts_created_at_index" ON "parsed_texts" USING btree ("created_at");--> statement-breakpoint
CREATE INDEX "kept_replies_created_at_index" ON "kept_replies" USING btree ("created_at");