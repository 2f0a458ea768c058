import { UserError } from '../../platform/errors.ts';
import { isRecord, type JsonObject, parseJson } from '../../platform/json.ts';
import { toMarkdown } from '../compatibility/entry-fields.ts';
import { itemEntry } from '../compatibility/knowledge-files.ts';

/** Mendix Expert's tool takes a `knowledge_file`, which is a category here. */
export function learnAliases(given: JsonObject): JsonObject {
  const { knowledge_file, ...rest } = given;
  if (typeof knowledge_file !== 'string') return given;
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
