-- Vectors at half precision and without an index, which is a fifth of the room. A replica scans its own copy, and asks
-- the table only until it has one. Also: pgvector in any schema, and a database that has been made read-only.

-- Holds until the calling function returns, if that has a search_path of its own.
CREATE OR REPLACE FUNCTION mxpert_use_pgvector() RETURNS text LANGUAGE sql AS $$
  SELECT set_config('search_path', current_setting('search_path') || ', ' || extnamespace::regnamespace, true)
  FROM pg_extension WHERE extname = 'vector'
$$;

-- That of the model's table, or else of a new one. halfvec came with pgvector 0.7.
CREATE OR REPLACE FUNCTION mxpert_vector_type(args jsonb) RETURNS text LANGUAGE sql AS $$
  SELECT coalesce(
    (SELECT typname FROM pg_attribute JOIN pg_type ON pg_type.oid = atttypid
      WHERE attrelid = to_regclass(mxpert_vector_table(args)) AND attname = 'embedding'),
    CASE WHEN to_regtype('halfvec') IS NULL THEN 'vector' ELSE 'halfvec' END)
$$;

CREATE OR REPLACE FUNCTION mxpert_put_vectors(args jsonb) RETURNS jsonb LANGUAGE plpgsql
SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  name text := mxpert_vector_table(args);
BEGIN
  PERFORM mxpert_use_pgvector();
  IF to_regclass(name) IS NULL THEN
    PERFORM pg_advisory_xact_lock(hashtext(name));
    EXECUTE format('CREATE TABLE IF NOT EXISTS %I (text_hash bigint PRIMARY KEY, embedding %I(%s) NOT NULL)',
      name, mxpert_vector_type(args), (args->>'dimensions')::integer);
    PERFORM mxpert_protect(name::regclass);
  END IF;
  EXECUTE format('INSERT INTO %I SELECT key::bigint, value::%I FROM jsonb_each_text($1) ORDER BY 1 ON CONFLICT DO NOTHING',
    name, mxpert_vector_type(args)) USING args->'vectors';
  RETURN NULL;
END $$;

-- Runs a statement on a model's table and type, with the hashes as $1 and all arguments as $2. Null while there is no table.
CREATE OR REPLACE FUNCTION mxpert_on_vectors(statement text, args jsonb) RETURNS jsonb LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$
DECLARE
  result jsonb;
BEGIN
  IF to_regclass(mxpert_vector_table(args)) IS NULL THEN RETURN NULL; END IF;
  PERFORM mxpert_use_pgvector();
  EXECUTE format(statement, mxpert_vector_table(args), mxpert_vector_type(args)) INTO result
  USING translate(args->>'hashes', '[]', '{}')::bigint[], args;
  RETURN result;
END $$;

-- As the bytes that are stored.
CREATE OR REPLACE FUNCTION mxpert_get_vectors(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT mxpert_on_vectors($sql$
    SELECT jsonb_object_agg(text_hash, encode(%2$s_send(embedding), 'base64')) FROM %1$I
    WHERE text_hash = ANY ($1) $sql$, args)
$$;

-- Pairs of a hash and its cosine, the closest first.
CREATE OR REPLACE FUNCTION mxpert_nearest_vectors(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT mxpert_on_vectors($sql$
    SELECT jsonb_agg(jsonb_build_array(text_hash, 1 - distance) ORDER BY distance) FROM (
      SELECT text_hash, embedding <=> (SELECT ($2->>'query')::%2$I) AS distance FROM %1$I
      WHERE $1 IS NULL OR text_hash = ANY ($1) ORDER BY 2 LIMIT ($2->>'count')::integer) nearest $sql$, args)
$$;

CREATE OR REPLACE FUNCTION mxpert_describe(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_build_object('format', mxpert_format(), 'role', current_user,
    'writable', has_table_privilege('knowledge_entries', 'INSERT') AND NOT pg_is_in_recovery(),
    'pgvector', EXISTS (SELECT FROM pg_extension WHERE extname = 'vector' AND has_schema_privilege(extnamespace, 'USAGE')),
    'pgvectorSchema', (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'vector'))
$$;

CREATE OR REPLACE FUNCTION mxpert_offers_pgvector(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT to_jsonb(EXISTS (SELECT FROM pg_available_extensions WHERE name = 'vector'))
$$;

-- Not STABLE: PostgREST would then run it in a transaction that is read-only anyway.
CREATE OR REPLACE FUNCTION mxpert_is_frozen(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT to_jsonb('on' IN (current_setting('transaction_read_only'), current_setting('default_transaction_read_only')))
$$;

CREATE OR REPLACE FUNCTION mxpert_size(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT to_jsonb(pg_database_size(current_database()))
$$;

DO $$
DECLARE
  path text := current_setting('search_path');
  readers text := (SELECT string_agg(rolname, ', ') FROM pg_roles WHERE rolname IN ('anon', 'authenticated'));
  added text := 'mxpert_use_pgvector, mxpert_offers_pgvector, mxpert_is_frozen, mxpert_size';
  item record;
BEGIN
  EXECUTE format('REVOKE ALL ON FUNCTION %s FROM %s', added, concat_ws(', ', 'PUBLIC', readers));
  IF to_regrole('service_role') IS NOT NULL THEN
    EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO service_role', added);
  END IF;

  PERFORM mxpert_use_pgvector();
  FOR item IN SELECT relname, atttypid, atttypmod FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relkind = 'r' AND pg_table_is_visible(pg_class.oid) AND relname LIKE 'mxpert\_vectors\_%' AND attname = 'embedding'
  LOOP
    EXECUTE format('DROP INDEX IF EXISTS %I', item.relname || '_hnsw');
    CONTINUE WHEN to_regtype('halfvec') IS NULL OR item.atttypid = to_regtype('halfvec');
    BEGIN
      EXECUTE format('ALTER TABLE %I ALTER embedding TYPE halfvec(%s)', item.relname, item.atttypmod);
    EXCEPTION WHEN datatype_mismatch OR feature_not_supported THEN
      RAISE NOTICE '% stays at full precision, for an index or a view that uses it: %', item.relname, SQLERRM;
    END;
  END LOOP;
  PERFORM set_config('search_path', path, true);
END $$;

INSERT INTO mxpert_migrations VALUES (8) ON CONFLICT DO NOTHING;
