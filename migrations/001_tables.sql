-- The tables. Every file here can be run again without harm, and records its own number.

CREATE TABLE IF NOT EXISTS mxpert_migrations (version integer PRIMARY KEY, applied_at timestamptz NOT NULL DEFAULT now());

-- A table of this name that is already there is adopted: it keeps its rows and its own columns.
CREATE TABLE IF NOT EXISTS knowledge_entries (id uuid PRIMARY KEY, title text NOT NULL, content text NOT NULL);
ALTER TABLE knowledge_entries
  ADD COLUMN IF NOT EXISTS category text,
  ADD COLUMN IF NOT EXISTS source text,
  ADD COLUMN IF NOT EXISTS source_url text,
  ADD COLUMN IF NOT EXISTS mendix_version text,
  ADD COLUMN IF NOT EXISTS tags text[],
  ADD COLUMN IF NOT EXISTS quality_score float,
  ADD COLUMN IF NOT EXISTS created_at timestamptz DEFAULT now(),
  ADD COLUMN IF NOT EXISTS updated_at timestamptz DEFAULT now(),
  ADD COLUMN IF NOT EXISTS verified boolean DEFAULT false,
  ADD COLUMN IF NOT EXISTS usage_count integer DEFAULT 0,
  ADD COLUMN IF NOT EXISTS last_used_at timestamptz,
  ADD COLUMN IF NOT EXISTS learned_from text,
  ADD COLUMN IF NOT EXISTS history jsonb DEFAULT '[]';
ALTER TABLE knowledge_entries
  ALTER COLUMN id SET DEFAULT gen_random_uuid(),
  ALTER COLUMN created_at SET DEFAULT now(),
  ALTER COLUMN updated_at SET DEFAULT now();

-- Mendix Expert's table is copied once, so that what is forgotten later does not come back. It is left as it is.
DO $$
BEGIN
  IF to_regclass('knowledge') IS NULL OR EXISTS (SELECT FROM mxpert_migrations WHERE version = 1) THEN RETURN; END IF;
  INSERT INTO knowledge_entries (id, title, content, category, source, source_url, mendix_version, tags, quality_score,
    created_at, updated_at, usage_count, last_used_at, learned_from)
  SELECT CASE WHEN own.id IS NULL THEN copy.id ELSE gen_random_uuid() END, copy.title, copy.content, copy.category,
    copy.source, copy.source_url, copy.mendix_version, copy.tags, copy.quality_score, copy.created_at, copy.updated_at,
    copy.usage_count, copy.last_used_at, copy.learned_from
  FROM knowledge
  CROSS JOIN jsonb_populate_record(NULL::knowledge_entries, to_jsonb(knowledge)) copy
  LEFT JOIN knowledge_entries own ON own.id = copy.id
  WHERE to_jsonb(knowledge) ?& ARRAY['id', 'title', 'content']
    AND (own.title, own.content) IS DISTINCT FROM (copy.title, copy.content);
END $$;

-- One row for each entry that there is or was. The hash is null until mxpert has seen the text.
CREATE TABLE IF NOT EXISTS mxpert_entry_changes (
  id uuid PRIMARY KEY, changed_in xid8 NOT NULL DEFAULT pg_current_xact_id(), content_hash text
);
CREATE INDEX IF NOT EXISTS mxpert_entry_changes_by_transaction ON mxpert_entry_changes (changed_in);
CREATE INDEX IF NOT EXISTS mxpert_entry_changes_by_hash ON mxpert_entry_changes (content_hash);
INSERT INTO mxpert_entry_changes (id) SELECT id FROM knowledge_entries ON CONFLICT DO NOTHING;

CREATE TABLE IF NOT EXISTS mxpert_pages (
  url text COLLATE "C" PRIMARY KEY, origin text NOT NULL, hash text NOT NULL, title text NOT NULL,
  description text NOT NULL, tags jsonb NOT NULL, version integer, links jsonb NOT NULL, crawl jsonb,
  markdown text NOT NULL
);
CREATE TABLE IF NOT EXISTS mxpert_state (id integer PRIMARY KEY CHECK (id = 1), revision uuid NOT NULL);
INSERT INTO mxpert_state VALUES (1, gen_random_uuid()) ON CONFLICT DO NOTHING;
CREATE TABLE IF NOT EXISTS mxpert_harvests (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, record jsonb NOT NULL);
CREATE TABLE IF NOT EXISTS mxpert_leases (name text PRIMARY KEY, holder text NOT NULL, expires_at timestamptz NOT NULL);

CREATE TABLE IF NOT EXISTS mxpert_questions (
  key text PRIMARY KEY, question text NOT NULL, major integer, count integer NOT NULL, misses integer NOT NULL,
  reported boolean NOT NULL, last_asked_at timestamptz NOT NULL
);
CREATE INDEX IF NOT EXISTS mxpert_questions_by_age ON mxpert_questions (last_asked_at);
CREATE TABLE IF NOT EXISTS mxpert_answers (
  day date, quality text, ms float, count integer NOT NULL, PRIMARY KEY (day, quality, ms)
);
CREATE TABLE IF NOT EXISTS mxpert_calls (
  day date, command text, count integer NOT NULL, failures integer NOT NULL, ms bigint NOT NULL,
  PRIMARY KEY (day, command)
);

INSERT INTO mxpert_migrations VALUES (1) ON CONFLICT DO NOTHING;
