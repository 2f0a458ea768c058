-- Corrections that retire an entry, notes that are learned again, and questions that go with a forgotten entry.

-- What makes two entries the same now takes in case, punctuation and the Mendix version. mxpert hashes them again.
UPDATE mxpert_entry_changes SET content_hash = NULL WHERE NOT EXISTS (SELECT FROM mxpert_migrations WHERE version = 7);

CREATE OR REPLACE FUNCTION mxpert_hash_entries(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  WITH free AS (
    SELECT change.id, given.hash FROM mxpert_entry_changes change
    JOIN jsonb_to_recordset(args->'hashes') given (id uuid, changed_in text, hash text)
      ON given.id = change.id AND given.changed_in = change.changed_in::text
    FOR UPDATE OF change SKIP LOCKED)
  UPDATE mxpert_entry_changes change SET content_hash = free.hash FROM free WHERE free.id = change.id;

  SELECT coalesce(jsonb_agg(unhashed ORDER BY id), '[]') FROM (
    SELECT id, changed_in::text, coalesce(title, '') AS title, coalesce(content, '') AS content, mendix_version::text
    FROM mxpert_entry_changes JOIN knowledge_entries USING (id)
    WHERE mxpert_entry_changes.content_hash IS NULL AND (args->>'after' IS NULL OR id > (args->>'after')::uuid)
    ORDER BY id LIMIT 100) unhashed
$$;

-- Sets an entry's history and removes the entry that is retired into it, unless either has changed since it was read.
CREATE OR REPLACE FUNCTION mxpert_set_history(args jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
BEGIN
  IF jsonb_array_length(args->'read') <> (SELECT count(*) FROM (
    SELECT FROM knowledge_entries entry
    JOIN jsonb_to_recordset(args->'read') seen (id uuid, title text, content text)
      ON (entry.id, coalesce(entry.title, ''), coalesce(entry.content, '')) = (seen.id, seen.title, seen.content)
    ORDER BY entry.id FOR UPDATE OF entry) unchanged)
  THEN RETURN 'false'; END IF;
  UPDATE knowledge_entries SET history = args->'history' WHERE id = (args->>'id')::uuid;
  UPDATE mxpert_entry_changes SET changed_in = pg_current_xact_id() WHERE id = (args->>'id')::uuid;
  DELETE FROM knowledge_entries WHERE id = (args->>'retiring')::uuid;
  RETURN 'true';
END $$;

CREATE INDEX IF NOT EXISTS mxpert_entries_by_retired_id
  ON knowledge_entries USING gin (jsonb_path_query_array(history, '$[*].id'));

CREATE OR REPLACE FUNCTION mxpert_successor_of(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT to_jsonb(ARRAY(
    SELECT id FROM knowledge_entries WHERE jsonb_path_query_array(history, '$[*].id') ? (args->>'id')))
$$;

-- The files that entries were learned from, each as a hash of its place.
CREATE TABLE IF NOT EXISTS mxpert_notes (
  place text PRIMARY KEY, id uuid NOT NULL, text_hash text NOT NULL, updated_at text NOT NULL
);
CREATE INDEX IF NOT EXISTS mxpert_notes_by_entry ON mxpert_notes (id);
SELECT mxpert_protect('mxpert_notes');

CREATE OR REPLACE FUNCTION mxpert_note_at(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_build_object('place', place, 'id', id, 'textHash', text_hash, 'updatedAt', updated_at)
  FROM mxpert_notes WHERE place = args->>'place'
$$;

CREATE OR REPLACE FUNCTION mxpert_link_note(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  DELETE FROM mxpert_notes WHERE id = (args->>'id')::uuid AND text_hash = args->>'textHash';
  INSERT INTO mxpert_notes VALUES (args->>'place', (args->>'id')::uuid, args->>'textHash', args->>'updatedAt')
  ON CONFLICT (place) DO UPDATE SET id = excluded.id, text_hash = excluded.text_hash, updated_at = excluded.updated_at;
  SELECT NULL::jsonb
$$;

CREATE OR REPLACE FUNCTION mxpert_list_questions(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT to_jsonb(ARRAY(SELECT jsonb_build_object('key', key, 'question', question) FROM mxpert_questions))
$$;

CREATE OR REPLACE FUNCTION mxpert_remove_questions(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT pg_advisory_xact_lock(hashtext('mxpert usage'));
  DELETE FROM mxpert_questions WHERE args->'keys' ? key;
  SELECT NULL::jsonb
$$;

-- Supabase's public roles may call none of the new functions.
DO $$
DECLARE
  readers text := (SELECT string_agg(rolname, ', ') FROM pg_roles WHERE rolname IN ('anon', 'authenticated'));
  added text := 'mxpert_set_history, mxpert_successor_of, mxpert_note_at, mxpert_link_note, mxpert_list_questions, '
    'mxpert_remove_questions';
BEGIN
  EXECUTE format('REVOKE ALL ON FUNCTION %s FROM %s', added, concat_ws(', ', 'PUBLIC', readers));
  IF to_regrole('service_role') IS NOT NULL THEN
    EXECUTE format('GRANT EXECUTE ON FUNCTION %s TO service_role', added);
  END IF;
END $$;

INSERT INTO mxpert_migrations VALUES (7) ON CONFLICT DO NOTHING;
