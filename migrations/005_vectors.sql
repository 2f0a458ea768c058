-- Vectors in pgvector: a table for each model, since a column and its HNSW index have one dimension.

DO $$
BEGIN
  CREATE EXTENSION IF NOT EXISTS vector;
EXCEPTION WHEN feature_not_supported OR undefined_file OR insufficient_privilege THEN
  RAISE NOTICE 'pgvector cannot be installed, so vectors go to Pinecone or stay on each replica: %', SQLERRM;
END $$;

CREATE OR REPLACE FUNCTION mxpert_vector_table(args jsonb) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT 'mxpert_vectors_' || left(regexp_replace(lower(args->>'model'), '[^a-z0-9]+', '_', 'g'), 30)
    || '_' || left(encode(sha256(convert_to(args->>'model', 'UTF8')), 'hex'), 6)
$$;

-- HNSW takes 2,000 dimensions at full precision, and 4,000 at half.
CREATE OR REPLACE FUNCTION mxpert_vector_type(args jsonb) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN (args->>'dimensions')::integer > 2000 THEN 'halfvec' ELSE 'vector' END
$$;

CREATE OR REPLACE FUNCTION mxpert_put_vectors(args jsonb) RETURNS jsonb LANGUAGE plpgsql
SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  name text := mxpert_vector_table(args);
  type text := mxpert_vector_type(args);
  dimensions integer := args->>'dimensions';
BEGIN
  IF to_regclass(name) IS NULL THEN
    PERFORM pg_advisory_xact_lock(hashtext(name));
    EXECUTE format('CREATE TABLE IF NOT EXISTS %I (text_hash bigint PRIMARY KEY, embedding %I(%s) NOT NULL)',
      name, type, dimensions);
    IF dimensions <= 4000 THEN
      EXECUTE format('CREATE INDEX IF NOT EXISTS %I ON %I USING hnsw (embedding %I)',
        name || '_hnsw', name, type || '_cosine_ops');
    END IF;
    PERFORM mxpert_protect(name::regclass);
  END IF;
  EXECUTE format('INSERT INTO %I SELECT key::bigint, value::%I FROM jsonb_each_text($1) ORDER BY 1 ON CONFLICT DO NOTHING',
    name, type) USING args->'vectors';
  RETURN NULL;
END $$;

-- Runs a statement on a model's table, with the hashes as $1 and all arguments as $2. Null while there is no table.
CREATE OR REPLACE FUNCTION mxpert_on_vectors(statement text, args jsonb) RETURNS jsonb LANGUAGE plpgsql
SET search_path FROM CURRENT AS $$
DECLARE
  result jsonb;
BEGIN
  IF to_regclass(mxpert_vector_table(args)) IS NULL THEN RETURN NULL; END IF;
  EXECUTE format(statement, mxpert_vector_table(args), mxpert_vector_type(args)) INTO result
  USING translate(args->>'hashes', '[]', '{}')::bigint[], args;
  RETURN result;
END $$;

-- As bytes, which are a third of the text and need no parsing.
CREATE OR REPLACE FUNCTION mxpert_get_vectors(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT mxpert_on_vectors($sql$
    SELECT jsonb_object_agg(text_hash, encode(vector_send(embedding::vector), 'base64')) FROM %I
    WHERE text_hash = ANY ($1) $sql$, args)
$$;

CREATE OR REPLACE FUNCTION mxpert_list_vectors(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT mxpert_on_vectors($sql$
    SELECT to_jsonb(ARRAY(SELECT text_hash FROM %I WHERE text_hash > ($2->>'after')::bigint ORDER BY 1 LIMIT 20000))
    $sql$, args)
$$;

CREATE OR REPLACE FUNCTION mxpert_remove_vectors(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT mxpert_on_vectors('DELETE FROM %I WHERE text_hash = ANY ($1) RETURNING NULL::jsonb', args)
$$;

-- HNSW finds its candidates before it filters them, which leaves a list short. So it is told to look as wide as the
-- list is long and to go on past deleted rows, and a search among given hashes compares exactly those.
CREATE OR REPLACE FUNCTION mxpert_nearest_vectors(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT set_config('hnsw.ef_search', least(1000, 40 + (args->>'count')::integer)::text, true);
  SELECT set_config('hnsw.iterative_scan', 'strict_order', true) FROM pg_extension
  WHERE extname = 'vector' AND string_to_array(extversion, '.')::integer[] >= '{0,8}';
  SELECT mxpert_on_vectors(
    CASE WHEN args ? 'hashes'
      THEN 'WITH candidates AS MATERIALIZED (SELECT * FROM %I WHERE text_hash = ANY ($1))'
      ELSE 'WITH candidates AS (SELECT * FROM %I)' END
    || $sql$ SELECT to_jsonb(ARRAY(
      SELECT text_hash FROM candidates ORDER BY embedding <=> ($2->>'query')::%I LIMIT ($2->>'count')::integer)) $sql$,
    args)
$$;

INSERT INTO mxpert_migrations VALUES (5) ON CONFLICT DO NOTHING;
