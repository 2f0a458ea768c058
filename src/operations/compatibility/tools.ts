import { UserError } from '../../platform/errors.ts';
import { isRecord, type JsonObject, parseJson } from '../../platform/json.ts';
import { toMarkdown } from './entry-fields.ts';
import { itemEntry } from './knowledge-files.ts';

const SEARCH = 'query_mendix_knowledge(topic)';

/** What to do in place of each tool of Mendix Expert and Smart Coding MCP that has no namesake here. */
const NEW_WAYS = new Map([
  ['hello', 'get_status'],
  ['hybrid_search', SEARCH],
  ['search_knowledge', SEARCH],
  ['vector_search', 'query_mendix_knowledge(topic, mode: "vector")'],
  ['get_sdk_pattern', 'get_best_practice(scenario)'],
  ['list_knowledge_topics', 'get_status, which lists the categories'],
  ['vector_status', 'get_status'],
  ['harvest_status', 'get_status'],
  ['get_server_status', 'get_status'],
  ['reindex_vectors', '`mxpert reindex` in a terminal, or POST /reindex'],
  ['get_analytics', 'the resource mendix://analytics/search, `mxpert analytics` or GET /analytics'],
  ['sync_mcp_server', '`mxpert export` and `mxpert learn` to move knowledge, or one shared server'],
  ['a_semantic_search', 'semantic_search'],
  ['b_index_codebase', 'index_codebase'],
  ['c_clear_cache', 'clear_cache'],
  ['d_check_last_version', "the package manager's own command, such as `npm view NAME version`"],
  ['e_set_workspace', 'the workspace argument of semantic_search'],
  ['f_get_status', 'get_status'],
]);

export function newWayFor(tool: string): string | undefined {
  return NEW_WAYS.get(tool);
}

/** A call's arguments in today's form. Most are in it already. */
export function currentArguments(tool: string, given: JsonObject): JsonObject {
  const { knowledge_file, max_results, fix_suggestions, ...rest } = given;
  if (tool === 'query_mendix_knowledge' && max_results !== undefined) return { limit: max_results, ...rest };
  if (tool === 'analyze_theme' && fix_suggestions !== undefined) return rest;
  if (tool !== 'add_to_knowledge_base' || typeof knowledge_file !== 'string') return given;
  return rest.title === undefined ? fromSerializedEntry(knowledge_file, rest) : { category: knowledge_file, ...rest };
}

/** Mendix Expert's first form has no title: its content is a JSON object that holds one. */
function fromSerializedEntry(file: string, { content, category, source, verified, ...rest }: JsonObject): JsonObject {
  const item = typeof content === 'string' ? parseJson(content, 'With knowledge_file, content') : content;
  if (!isRecord(item))
    throw new UserError('With knowledge_file, content must be a JSON object. Or pass a title and plain text instead.');
  const entry = itemEntry(item, [], {
    topic: file,
    category: file,
    source,
    mendix_version: undefined,
    updated_at: undefined,
  });
  const { title, source_url, mendix_version, tags } = entry;
  return {
    title,
    content: entry.content || toMarkdown(item),
    category: category ?? entry.category,
    source: source ?? entry.source,
    source_url,
    mendix_version,
    tags,
    verified,
    ...rest,
  };
}
