import { isRecord, type JsonObject } from '../../platform/json.ts';

/** The names under which Mendix Expert's clients and files give an entry's fields. The first that is filled wins. */
export const FIELD_ALIASES = {
  title: [
    'title',
    'name',
    'topic',
    'subject',
    'heading',
    'label',
    'practice',
    'pattern_name',
    'pattern',
    'problem',
    'feature',
    'scenario',
    'issue',
    'error',
    'question',
    'rule',
    'technique',
  ],
  content: ['content', 'text', 'body', 'description', 'knowledge', 'info', 'data', 'value'],
  category: ['category', 'type', 'topic', 'section', 'group', 'tag'],
  source: ['source', 'from', 'url', 'sourceUrl', 'origin', 'reference', 'ref'],
  source_url: ['source_url', 'sourceUrl', 'url', 'link'],
  mendix_version: ['mendix_version', 'mendixVersion', 'version'],
  tags: ['tags', 'keywords', 'labels'],
};

export const BATCH_KEYS = ['entries', 'items', 'knowledge', 'data'];

const isFilled = (value: unknown): boolean => value !== undefined && value !== null && value !== '';

/** The list in a request or a file that holds several entries; undefined for a single one. */
export function batchIn(body: unknown): unknown[] | undefined {
  return [body, ...(isRecord(body) ? BATCH_KEYS.map((key) => body[key]) : [])].find(Array.isArray);
}

/** An entry under today's field names. What has no alias, such as an export's history, passes through. */
export function withoutAliases(given: unknown): unknown {
  if (!isRecord(given)) return given;
  const keyFor = (field: keyof typeof FIELD_ALIASES, taken?: string): string | undefined =>
    FIELD_ALIASES[field].find((key) => key !== taken && isFilled(given[key]));
  const valueFor = (field: keyof typeof FIELD_ALIASES, taken?: string): unknown => given[keyFor(field, taken) ?? field];
  const [title, content, version, tags] = [
    valueFor('title'),
    valueFor('content'),
    valueFor('mendix_version'),
    valueFor('tags'),
  ];
  return {
    ...given,
    title: typeof title === 'number' ? String(title) : title,
    content: typeof content === 'object' && content !== null ? toMarkdown(content) : content,
    category: valueFor('category', keyFor('title')),
    source: valueFor('source'),
    source_url: valueFor('source_url'),
    mendix_version: typeof version === 'number' || Array.isArray(version) ? [version].flat().join(', ') : version,
    tags: isFilled(tags) ? [tags].flat().map((tag) => (typeof tag === 'number' ? String(tag) : tag)) : undefined,
  };
}

/** `quality_score` and `qualityScore` are both `Quality score`. Names from a program stay as they are. */
export function labelOf(key: string): string {
  if (!/^[a-z][a-z\d]*(_[a-z\d]+)*$|^[a-z]+([A-Z][a-z]+)+$/.test(key)) return key;
  const words = key.replace(/_|(?=[A-Z])/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** A free-form value as a nested list, with every text in it. */
export function toMarkdown(value: unknown, indent: string = ''): string {
  if (typeof value !== 'object' || value === null) return String(value ?? '');
  const items: [string, unknown][] = Array.isArray(value)
    ? value.map((item) => ['', item])
    : Object.entries(value as JsonObject).map(([key, item]) => [`**${labelOf(key)}**: `, item]);
  const lines = items.flatMap(([label, item]) => {
    const text = toMarkdown(item, `${indent}  `);
    if (text.trim() === '') return [];
    const isNested = typeof item === 'object';
    if (isNested && label === '') return [`${indent}- ${text.trimStart().replace(/^- /, '')}`];
    return [isNested ? `${indent}- ${label.trimEnd()}\n${text}` : `${indent}- ${label}${text}`];
  });
  return lines.join('\n');
}
