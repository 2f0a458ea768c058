-- Use, and the gaps in the knowledge.

CREATE OR REPLACE FUNCTION mxpert_record_usage(args jsonb) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  asked record;
BEGIN
  -- Replicas count the same rows in different orders, which would deadlock.
  PERFORM pg_advisory_xact_lock(hashtext('mxpert usage'));
  FOR asked IN SELECT * FROM jsonb_to_recordset(args->'questions')
    AS (at timestamptz, question jsonb, quality text, ms float, gap text, major integer, "entryIds" uuid[])
  LOOP
    IF asked.quality IS NOT NULL THEN
      INSERT INTO mxpert_answers AS known VALUES ((asked.at AT TIME ZONE 'UTC')::date, asked.quality, asked.ms, 1)
      ON CONFLICT (day, quality, ms) DO UPDATE SET count = known.count + 1;
    END IF;
    -- A count is not worth waiting for someone's open transaction.
    UPDATE knowledge_entries SET usage_count = coalesce(usage_count, 0) + 1, last_used_at = asked.at
    WHERE id IN (SELECT id FROM knowledge_entries WHERE id = ANY (asked."entryIds") FOR NO KEY UPDATE SKIP LOCKED);
    CONTINUE WHEN asked.question IS NULL;
    INSERT INTO mxpert_questions AS known
    VALUES (asked.question->>'key', asked.question->>'text', asked.major, 1,
      (asked.gap IS NOT DISTINCT FROM 'open')::integer, asked.quality IS NULL, asked.at)
    ON CONFLICT (key) DO UPDATE SET question = excluded.question, count = known.count + 1, last_asked_at = asked.at,
      reported = known.reported OR excluded.reported,
      major = CASE WHEN asked.gap = 'open' THEN asked.major ELSE known.major END,
      misses = CASE
        WHEN asked.gap = 'open' THEN known.misses + 1
        WHEN asked.gap = 'answered' AND NOT known.reported AND known.major IS NOT DISTINCT FROM asked.major THEN 0
        ELSE known.misses END;
  END LOOP;

  INSERT INTO mxpert_calls AS known
  SELECT (at AT TIME ZONE 'UTC')::date, command, count(*), count(*) FILTER (WHERE failed), sum(round(ms))
  FROM jsonb_to_recordset(args->'calls') AS (at timestamptz, command text, failed boolean, ms numeric) GROUP BY 1, 2
  ON CONFLICT (day, command) DO UPDATE SET count = known.count + excluded.count,
    failures = known.failures + excluded.failures, ms = known.ms + excluded.ms;
  RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION mxpert_expire_usage(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT pg_advisory_xact_lock(hashtext('mxpert usage'));
  DELETE FROM mxpert_questions WHERE last_asked_at < (args->>'textsBefore')::timestamptz;
  DELETE FROM mxpert_answers WHERE day < left(args->>'countsBefore', 10)::date;
  DELETE FROM mxpert_calls WHERE day < left(args->>'countsBefore', 10)::date;
  SELECT NULL::jsonb
$$;

CREATE OR REPLACE FUNCTION mxpert_usage_summary(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT jsonb_build_object(
    'answers', ARRAY(SELECT to_jsonb(answer) FROM mxpert_answers answer WHERE day >= (args->>'firstDay')::date),
    'calls', ARRAY(
      SELECT jsonb_build_object('command', command, 'count', sum(count), 'failures', sum(failures), 'ms', sum(ms))
      FROM mxpert_calls WHERE day >= (args->>'firstDay')::date GROUP BY command ORDER BY sum(count) DESC),
    'topQuestions', ARRAY(
      SELECT jsonb_build_object('question', question, 'count', count) FROM mxpert_questions
      WHERE last_asked_at AT TIME ZONE 'UTC' >= (args->>'firstDay')::date
      ORDER BY count DESC, last_asked_at DESC LIMIT 20))
$$;

CREATE OR REPLACE FUNCTION mxpert_list_gaps(args jsonb) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT to_jsonb(ARRAY(
    SELECT jsonb_build_object('key', key, 'question', question, 'major', major, 'count', misses, 'reported', reported,
      'lastAskedAt', mxpert_iso(last_asked_at))
    FROM mxpert_questions WHERE misses > 0 ORDER BY misses DESC, last_asked_at DESC LIMIT (args->>'most')::integer))
$$;

CREATE OR REPLACE FUNCTION mxpert_close_gaps(args jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT pg_advisory_xact_lock(hashtext('mxpert usage'));
  UPDATE mxpert_questions SET misses = 0, reported = false WHERE args->'keys' ? key;
  SELECT NULL::jsonb
$$;

INSERT INTO mxpert_migrations VALUES (4) ON CONFLICT DO NOTHING;
