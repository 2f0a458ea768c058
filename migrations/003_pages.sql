-- Harvested pages, the record of harvests, and the leases under which one replica does background work.

CREATE OR REPLACE FUNCTION mxpert_revise() RETURNS trigger LANGUAGE plpgsql
SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  UPDATE mxpert_state SET revision = gen_random_uuid() WHERE id = 1;
  RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER mxpert_revise AFTER INSERT OR UPDATE OF hash OR DELETE OR TRUNCATE ON mxpert_pages
  FOR EACH STATEMENT EXECUTE FUNCTION mxpert_revise();

CREATE OR REPLACE FUNCTION mxpert_revision(args jsonb) RETURNS jsonb LANGUAGE sql STABLE
SECURITY DEFINER SET search_path FROM CURRENT AS $$
  SELECT to_jsonb(revision) FROM mxpert_state
$$;

CREATE OR REPLACE FUNCTION mxpert_page_heads(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT coalesce(jsonb_agg(head ORDER BY url), '[]') FROM (
    SELECT url, origin, hash, title, description, tags, version, links, crawl FROM mxpert_pages
    WHERE url > args->>'after' ORDER BY url LIMIT 500) head
$$;

CREATE OR REPLACE FUNCTION mxpert_get_pages(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT coalesce(jsonb_agg(page ORDER BY url), '[]') FROM mxpert_pages page
  WHERE url = ANY (ARRAY(SELECT jsonb_array_elements_text(args->'urls')))
$$;

CREATE OR REPLACE FUNCTION mxpert_save_pages(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  INSERT INTO mxpert_pages SELECT * FROM jsonb_populate_recordset(NULL::mxpert_pages, args->'pages')
  ON CONFLICT (url) DO UPDATE SET origin = excluded.origin, hash = excluded.hash, title = excluded.title,
    description = excluded.description, tags = excluded.tags, version = excluded.version, links = excluded.links,
    crawl = excluded.crawl, markdown = excluded.markdown;
  SELECT NULL::jsonb
$$;

CREATE OR REPLACE FUNCTION mxpert_update_origins(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  UPDATE mxpert_pages page SET origin = seen.origin, crawl = seen.crawl
  FROM jsonb_populate_recordset(NULL::mxpert_pages, args->'pages') seen WHERE seen.url = page.url;
  SELECT NULL::jsonb
$$;

CREATE OR REPLACE FUNCTION mxpert_remove_pages(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  DELETE FROM mxpert_pages WHERE url = ANY (ARRAY(SELECT jsonb_array_elements_text(args->'urls')));
  SELECT NULL::jsonb
$$;

CREATE OR REPLACE FUNCTION mxpert_record_harvest(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  INSERT INTO mxpert_harvests (record) VALUES (args);
  DELETE FROM mxpert_harvests WHERE id IN (SELECT id FROM mxpert_harvests ORDER BY id DESC OFFSET 100);
  SELECT NULL::jsonb
$$;

CREATE OR REPLACE FUNCTION mxpert_list_harvests(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT coalesce(jsonb_agg(record ORDER BY id DESC), '[]') FROM mxpert_harvests
$$;

-- Takes a lease that is free, or renews the holder's own. Only the database's clock counts.
CREATE OR REPLACE FUNCTION mxpert_hold_lease(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  WITH held AS (
    INSERT INTO mxpert_leases AS lease
    VALUES (args->>'name', args->>'holder', now() + (args->>'ms')::integer * interval '1 millisecond')
    ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
    WHERE lease.holder = excluded.holder OR lease.expires_at <= now() RETURNING name)
  SELECT to_jsonb(EXISTS (SELECT FROM held))
$$;

CREATE OR REPLACE FUNCTION mxpert_is_lease_held(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT to_jsonb(EXISTS (SELECT FROM mxpert_leases WHERE name = args->>'name' AND expires_at > now()))
$$;

INSERT INTO mxpert_migrations VALUES (3) ON CONFLICT DO NOTHING;
