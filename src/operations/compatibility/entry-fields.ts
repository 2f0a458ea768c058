import { UserError } from '../../platform/errors.ts';
import { isRecord, type JsonObject } from '../../platform/json.ts';
import { brief } from '../../platform/text.ts';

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

export const isEntry = (fields: JsonObject): boolean => isFilled(fields.title) && isFilled(fields.content);

/** The list in a request or a file that holds several entries; undefined for a single one. */
export function batchIn(body: unknown): unknown[] | undefined {
  return [body, ...(isRecord(body) && !isEntry(body) ? BATCH_KEYS.map((key) => body[key]) : [])].find(Array.isArray);
}

/** An entry under today's field names. What has no alias, such as an export's history, passes through. */
export function withoutAliases(given: unknown): unknown {
  if (!isRecord(given)) return given;
  // Other unknown keys are let through, but ignoring this one would leave the wrong advice in place.
  const misspelt = Object.keys(given).find((key) => key !== 'replaces' && /^replace/i.test(key));
  if (misspelt) throw new UserError(`There is no field "${brief(misspelt)}". Did you mean replaces?`);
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
    content:
      isFilled(given.content) && typeof content !== 'object'
        ? content
        : withOtherTexts(content, given, keyFor('title')),
    category: valueFor('category', keyFor('title')),
    source: valueFor('source'),
    source_url:
      given.source_url ??
      FIELD_ALIASES.source_url.map((key) => given[key]).find((url) => /^https?:/i.test(String(url))),
    mendix_version: typeof version === 'number' || Array.isArray(version) ? [version].flat().join(', ') : version,
    tags: isFilled(tags) ? [tags].flat().map((tag) => (typeof tag === 'number' ? String(tag) : tag)) : undefined,
  };
}

const NOT_TEXT = new Set([
  ...Object.entries(FIELD_ALIASES).flatMap(([field, keys]) => (field === 'title' || field === 'content' ? [] : keys)),
  'id',
  'verified',
  'replaces',
  'created_at',
  'updated_at',
]);

/** Without a plain `content`, an entry's knowledge may lie in several fields, such as a problem and a solution. */
function withOtherTexts(content: unknown, given: JsonObject, titleKey: string | undefined): string | undefined {
  const others = Object.entries(given).filter(
    ([key, value]) => key !== titleKey && value !== content && !NOT_TEXT.has(key),
  );
  return isFilled(content)
    ? [toMarkdown(content), toMarkdown(Object.fromEntries(others))].filter(Boolean).join('\n\n')
    : undefined;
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
