-- Who may do what. Supabase grants its public roles everything on a new table or function, so that is taken back:
-- they read entries and pages, and nothing else. Any other role has what it was granted.

CREATE OR REPLACE FUNCTION mxpert_format() RETURNS integer LANGUAGE sql STABLE
SECURITY DEFINER SET search_path FROM CURRENT AS $$
  SELECT max(version) FROM mxpert_migrations
$$;

CREATE OR REPLACE FUNCTION mxpert_describe(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_build_object('format', mxpert_format(), 'role', current_user,
    'writable', has_table_privilege('knowledge_entries', 'INSERT') AND NOT pg_is_in_recovery(),
    'pgvector', EXISTS (SELECT FROM pg_am WHERE amname = 'hnsw')
      AND EXISTS (SELECT FROM pg_extension WHERE extname = 'vector'))
$$;

CREATE OR REPLACE FUNCTION mxpert_protect(target regclass) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
  role name;
BEGIN
  EXECUTE format('ALTER TABLE %s ENABLE ROW LEVEL SECURITY', target);
  EXECUTE format('DROP POLICY IF EXISTS mxpert_members ON %s', target);
  EXECUTE format($sql$CREATE POLICY mxpert_members ON %s USING (current_user NOT IN ('anon', 'authenticated'))$sql$, target);
  FOR role IN SELECT rolname FROM pg_roles WHERE rolname IN ('anon', 'authenticated') LOOP
    EXECUTE format('REVOKE ALL ON %s FROM PUBLIC, %I', target, role);
  END LOOP;
  IF to_regrole('service_role') IS NOT NULL THEN EXECUTE format('GRANT ALL ON %s TO service_role', target); END IF;
END $$;

DO $$
DECLARE
  readers text := (SELECT string_agg(rolname, ', ') FROM pg_roles WHERE rolname IN ('anon', 'authenticated'));
  reading text[] := ARRAY['mxpert_describe', 'mxpert_format', 'mxpert_iso', 'mxpert_entry_text', 'mxpert_entry_json',
    'mxpert_entry_changes_since', 'mxpert_get_entries', 'mxpert_list_entries', 'mxpert_revision', 'mxpert_page_heads',
    'mxpert_get_pages'];
  item record;
BEGIN
  FOR item IN SELECT oid::regclass AS target, relname FROM pg_class
    WHERE relkind = 'r' AND pg_table_is_visible(oid) AND (relname = 'knowledge_entries' OR relname LIKE 'mxpert\_%')
  LOOP
    PERFORM mxpert_protect(item.target);
    CONTINUE WHEN item.relname NOT IN ('knowledge_entries', 'mxpert_pages');
    EXECUTE format('DROP POLICY IF EXISTS mxpert_readers ON %s', item.target);
    EXECUTE format('CREATE POLICY mxpert_readers ON %s FOR SELECT USING (true)', item.target);
    IF readers IS NOT NULL THEN EXECUTE format('GRANT SELECT ON %s TO %s', item.target, readers); END IF;
  END LOOP;

  FOR item IN SELECT oid::regprocedure AS target, proname FROM pg_proc
    WHERE pg_function_is_visible(oid) AND proname LIKE 'mxpert\_%'
  LOOP
    EXECUTE format('REVOKE ALL ON FUNCTION %s FROM %s', item.target, concat_ws(', ', 'PUBLIC', readers));
    IF readers IS NOT NULL AND item.proname = ANY (reading) THEN
      EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO %s', item.target, readers);
    END IF;
    IF to_regrole('service_role') IS NOT NULL THEN
      EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO service_role', item.target);
    END IF;
  END LOOP;
END $$;

INSERT INTO mxpert_migrations VALUES (6) ON CONFLICT DO NOTHING;
