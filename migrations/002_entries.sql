-- Learned entries. Like every function that mxpert calls, these take one JSON value and return one: a call is then one
-- transaction, is the same over a connection and over REST, and is never cut by a cap on rows.

CREATE OR REPLACE FUNCTION mxpert_iso(moment timestamptz) RETURNS text LANGUAGE sql STABLE AS $$
  SELECT coalesce(to_char(moment AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'), '1970-01-01T00:00:00.000Z')
$$;

-- What an author says, with the gaps filled that a row written by SQL may have.
CREATE OR REPLACE FUNCTION mxpert_entry_text(entry knowledge_entries) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_build_object(
    'title', coalesce(entry.title, ''), 'content', coalesce(entry.content, ''),
    'category', coalesce(nullif(entry.category, ''), 'general'), 'source', entry.source,
    'source_url', entry.source_url, 'mendix_version', entry.mendix_version,
    'tags', ARRAY(SELECT tag FROM unnest(entry.tags) tag WHERE tag IS NOT NULL),
    'verified', coalesce(entry.verified, false))
$$;

CREATE OR REPLACE FUNCTION mxpert_entry_json(entry knowledge_entries) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT mxpert_entry_text(entry) || jsonb_build_object(
    'id', entry.id, 'quality_score', entry.quality_score, 'usage_count', coalesce(entry.usage_count, 0),
    'created_at', mxpert_iso(coalesce(entry.created_at, entry.updated_at)),
    'updated_at', mxpert_iso(coalesce(entry.updated_at, entry.created_at)), 'history', entry.history)
$$;

CREATE OR REPLACE FUNCTION mxpert_keep_history() RETURNS trigger LANGUAGE plpgsql
SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  IF mxpert_entry_text(NEW) <> mxpert_entry_text(OLD) THEN
    NEW.history := coalesce(OLD.history, '[]')
      || (mxpert_entry_text(OLD) || jsonb_build_object('updated_at', mxpert_entry_json(OLD)->'updated_at'));
    IF NEW.updated_at IS NOT DISTINCT FROM OLD.updated_at THEN NEW.updated_at := now(); END IF;
  ELSIF NEW.usage_count IS DISTINCT FROM OLD.usage_count THEN
    NEW.updated_at := OLD.updated_at;
  END IF;
  RETURN NEW;
END $$;
-- Triggers fire by name. This one comes last, after any of an adopted table that takes use for a change.
CREATE OR REPLACE TRIGGER zz_mxpert_keep_history BEFORE UPDATE ON knowledge_entries
  FOR EACH ROW EXECUTE FUNCTION mxpert_keep_history();

CREATE OR REPLACE FUNCTION mxpert_note_change() RETURNS trigger LANGUAGE plpgsql
SECURITY DEFINER SET search_path FROM CURRENT AS $$
BEGIN
  IF TG_OP = 'UPDATE' AND (NEW.id, NEW.updated_at, mxpert_entry_text(NEW))
    IS NOT DISTINCT FROM (OLD.id, OLD.updated_at, mxpert_entry_text(OLD)) THEN RETURN NULL; END IF;
  INSERT INTO mxpert_entry_changes (id)
  SELECT DISTINCT id FROM unnest(ARRAY[OLD.id, NEW.id]) id WHERE id IS NOT NULL
  ON CONFLICT (id) DO UPDATE SET changed_in = excluded.changed_in, content_hash = NULL;
  RETURN NULL;
END $$;
CREATE OR REPLACE TRIGGER mxpert_note_change AFTER INSERT OR UPDATE OR DELETE ON knowledge_entries
  FOR EACH ROW EXECUTE FUNCTION mxpert_note_change();
ALTER TABLE knowledge_entries ENABLE ALWAYS TRIGGER mxpert_note_change;

-- A cursor holds a snapshot, and a change is new if that snapshot could not see its transaction. Unlike a counter or
-- a time, this misses nothing when transactions commit out of order. The era differs after a restart, a restore and
-- a TRUNCATE, when a snapshot says nothing, and all ids are given.
CREATE OR REPLACE FUNCTION mxpert_entry_changes_since(args jsonb) RETURNS jsonb LANGUAGE plpgsql STABLE
SECURITY DEFINER SET search_path FROM CURRENT AS $$
DECLARE
  era text := extract(epoch FROM pg_postmaster_start_time()) || '/' || pg_relation_filenode('knowledge_entries');
  present pg_snapshot := pg_current_snapshot();
  whole boolean := split_part(args->>'cursor', ' ', 1) IS DISTINCT FROM era;
  seen pg_snapshot;
  ids uuid[];
BEGIN
  IF whole THEN
    ids := ARRAY(SELECT id FROM knowledge_entries);
  ELSE
    seen := split_part(args->>'cursor', ' ', 2);
    ids := ARRAY(
      SELECT id FROM mxpert_entry_changes
      WHERE changed_in >= pg_snapshot_xmin(seen) AND changed_in < pg_snapshot_xmax(present)
        AND NOT pg_visible_in_snapshot(changed_in, seen));
  END IF;
  RETURN jsonb_build_object('whole', whole, 'ids', ids,
    'cursor', CASE WHEN whole OR ids <> '{}' THEN era || ' ' || present ELSE args->>'cursor' END);
END $$;

CREATE OR REPLACE FUNCTION mxpert_get_entries(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT coalesce(jsonb_agg(mxpert_entry_json(entry) ORDER BY place), '[]')
  FROM jsonb_array_elements_text(args->'ids') WITH ORDINALITY wanted (id, place)
  JOIN knowledge_entries entry ON entry.id = wanted.id::uuid
$$;

CREATE OR REPLACE FUNCTION mxpert_list_entries(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  WITH matching AS (
    SELECT id, changed_at FROM knowledge_entries, coalesce(updated_at, created_at, 'epoch') changed_at
    WHERE (args->>'changedBefore' IS NULL OR changed_at < (args->>'changedBefore')::timestamptz)
      AND (args->>'containing' IS NULL OR strpos(lower(title), lower(args->>'containing')) > 0
        OR strpos(lower(content), lower(args->>'containing')) > 0))
  SELECT jsonb_build_object('total', (SELECT count(*) FROM matching), 'ids', ARRAY(
    SELECT id FROM matching ORDER BY changed_at DESC, id LIMIT (args->>'limit')::bigint OFFSET (args->>'offset')::bigint))
$$;

-- Stores the hashes given, unless the text has changed since, and returns the next rows that lack one.
CREATE OR REPLACE FUNCTION mxpert_hash_entries(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  WITH free AS (
    SELECT change.id, given.hash FROM mxpert_entry_changes change
    JOIN jsonb_to_recordset(args->'hashes') given (id uuid, changed_in text, hash text)
      ON given.id = change.id AND given.changed_in = change.changed_in::text
    FOR UPDATE OF change SKIP LOCKED)
  UPDATE mxpert_entry_changes change SET content_hash = free.hash FROM free WHERE free.id = change.id;

  SELECT coalesce(jsonb_agg(unhashed ORDER BY id), '[]') FROM (
    SELECT id, changed_in::text, coalesce(title, '') AS title, coalesce(content, '') AS content
    FROM mxpert_entry_changes JOIN knowledge_entries USING (id)
    WHERE mxpert_entry_changes.content_hash IS NULL AND (args->>'after' IS NULL OR id > (args->>'after')::uuid)
    ORDER BY id LIMIT 100) unhashed
$$;

-- Adds an entry, or with `replacing` puts new text under its id. Null when there is nothing to replace.
CREATE OR REPLACE FUNCTION mxpert_save_entry(args jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  given knowledge_entries := jsonb_populate_record(NULL::knowledge_entries, args->'entry');
  replacing boolean := args->'replacing';
  same knowledge_entries;
  saved knowledge_entries;
BEGIN
  -- A lock and not a unique index, since an adopted table may hold the same text twice.
  PERFORM pg_advisory_xact_lock(hashtext('mxpert entry'), hashtext(args->>'hash'));
  PERFORM FROM knowledge_entries WHERE id = given.id FOR UPDATE;
  IF replacing AND NOT FOUND THEN RETURN NULL; END IF;
  IF FOUND AND NOT replacing THEN given.id := gen_random_uuid(); END IF;

  SELECT entry.* INTO same FROM mxpert_entry_changes change JOIN knowledge_entries entry USING (id)
  WHERE change.content_hash = args->>'hash' ORDER BY entry.id = given.id DESC, entry.created_at LIMIT 1;
  IF FOUND AND (same.id <> given.id OR mxpert_entry_text(same) = mxpert_entry_text(given)) THEN
    RETURN jsonb_build_object('entry', mxpert_entry_json(same), 'duplicate', true);
  END IF;

  IF replacing THEN
    UPDATE knowledge_entries SET title = given.title, content = given.content, category = given.category,
      source = given.source, source_url = given.source_url, mendix_version = given.mendix_version, tags = given.tags,
      verified = given.verified, quality_score = given.quality_score, updated_at = given.updated_at
    WHERE id = given.id RETURNING * INTO saved;
  ELSE
    INSERT INTO knowledge_entries (id, title, content, category, source, source_url, mendix_version, tags, verified,
      quality_score, created_at, updated_at, usage_count, history)
    VALUES (given.id, given.title, given.content, given.category, given.source, given.source_url, given.mendix_version,
      given.tags, given.verified, given.quality_score, given.created_at, given.updated_at, given.usage_count,
      given.history)
    RETURNING * INTO saved;
  END IF;
  UPDATE mxpert_entry_changes SET content_hash = args->>'hash' WHERE id = saved.id;
  RETURN jsonb_build_object('entry', mxpert_entry_json(saved), 'duplicate', false);
END $$;

CREATE OR REPLACE FUNCTION mxpert_remove_entry(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  DELETE FROM knowledge_entries entry WHERE id = (args->>'id')::uuid RETURNING mxpert_entry_json(entry)
$$;

INSERT INTO mxpert_migrations VALUES (2) ON CONFLICT DO NOTHING;
