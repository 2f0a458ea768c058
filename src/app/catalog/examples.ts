/** Worked questions, shown to whoever asks for the tables. The tests run each of them. */
export const EXAMPLES: Record<string, string> = {
  'Every outgoing call': 'SELECT flow, kind, method, url FROM calls_out ORDER BY url',
  'Endpoints without authentication': "SELECT method, path, microflow FROM endpoints WHERE authentication = 'none'",
  'Pages with no role': "SELECT qualified_name FROM documents WHERE kind = 'page' AND roles IS NULL AND NOT excluded",
  'Entities with an e-mail attribute':
    "SELECT entity, name FROM attributes WHERE name LIKE '%mail%' AND type = 'String'",
  'Texts that lack Dutch':
    "SELECT element, place, text FROM texts WHERE languages NOT LIKE '%nl_NL%' GROUP BY element, number, place",
  'Each widget type with its count':
    'SELECT coalesce(widget_id, kind) AS widget, count(*) AS uses FROM widgets GROUP BY 1 ORDER BY 2 DESC',
  'Every place of a widget': "SELECT document, name FROM widgets WHERE widget_id LIKE '%datagrid%'",
  'The ten most used flows':
    "SELECT target, count(DISTINCT source) AS users FROM refs WHERE target_kind IN ('microflow', 'nanoflow') GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 10",
  'Microflows that no unit test reaches':
    "WITH RECURSIVE tested(name) AS (SELECT qualified_name FROM documents WHERE unit_test AND NOT excluded UNION SELECT target FROM refs JOIN tested ON source = name WHERE how = 'calls' AND NOT disabled) SELECT qualified_name FROM documents WHERE kind = 'microflow' AND NOT excluded AND qualified_name NOT IN tested",
  'Commits inside loops':
    "SELECT DISTINCT flow, line, text FROM activities a JOIN refs r ON source = flow AND r.part_id = a.part_id WHERE how = 'commits' AND in_loop AND NOT a.disabled",
  'Who deletes which entity': "SELECT DISTINCT target, source FROM refs WHERE how = 'deletes' ORDER BY 1",
  "The team's own documents by kind":
    'SELECT kind, count(*) FROM documents d JOIN modules m ON m.name = d.module WHERE NOT from_marketplace GROUP BY 1',
};
