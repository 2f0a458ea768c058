import { SHARING_FIELDS } from '../../knowledge/sources/withholding.ts';
import { UserError } from '../../platform/errors.ts';
import { isCommentName, isRecord, type JsonObject } from '../../platform/json.ts';
import { isSameName } from '../../platform/nearest.ts';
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
  mendix_version: ['mendix_version', 'mendixVersion', 'mendix_versions', 'version', 'versions'],
  tags: ['tags', 'keywords', 'labels'],
};

export const BATCH_KEYS = ['entries', 'items', 'knowledge', 'data'];

const isFilled = (value: unknown): boolean => value !== undefined && value !== null && value !== '';

export const isEntry = (fields: JsonObject): boolean => isFilled(fields.title) && isFilled(fields.content);

/** The list in a request or a file that holds several entries; undefined for a single one. */
export function batchIn(body: unknown): unknown[] | undefined {
  return [body, ...(isRecord(body) && !isEntry(body) ? BATCH_KEYS.map((key) => body[key]) : [])].find(Array.isArray);
}

/** What an export or a correction adds to an entry's text. */
const PASSED_ON = ['id', 'replaces', 'verified', 'created_at', 'updated_at', 'usage_count', 'quality_score', 'history'];
const KNOWN_NAMES = [
  ...Object.values(FIELD_ALIASES).flat(),
  ...PASSED_ON,
  ...SHARING_FIELDS,
  'status',
  'visibility',
  'solution',
  'answer',
];
/** Fields that say something about a note, and are no part of what it teaches. */
const ABOUT_A_NOTE =
  /^(_?metadata|authors?|owner|date|created|updated|modified|lastmod|last_updated|timestamp|slug|permalink|alias(es)?|layout|weight|lang(uage)?|categories|cssclass(es)?|status|visibility|linktitle|sidebar_\w+)$/i;

/** `Title` and `mendix-version` are `title` and `mendix_version`, unless that spelling is there too. */
export function withKnownSpelling(given: JsonObject): JsonObject {
  const taken = new Set(Object.keys(given));
  const respelt = (key: string): string => {
    const known = KNOWN_NAMES.includes(key) ? undefined : KNOWN_NAMES.find((name) => isSameName(name, key));
    if (known === undefined || taken.has(known)) return key;
    taken.add(known);
    return known;
  };
  return Object.fromEntries(Object.entries(given).map(([key, value]) => [respelt(key), value]));
}

/** YAML and spreadsheets write a boolean as a word. Anything else stays, to be refused. */
function asBoolean(value: unknown): unknown {
  if (!isFilled(value)) return undefined;
  if (typeof value === 'object') return value;
  if (/^(true|yes|y|on|1)$/i.test(String(value))) return true;
  return /^(false|no|n|off|0)$/i.test(String(value)) ? false : value;
}

/** A plain `version` may be that of the note itself. It is taken for Mendix's from 7 to 19. */
export function isMendixVersion(value: unknown): boolean {
  return /mendix|^all$|^\D*([7-9]|1\d)(?!\d)/i.test(toMarkdown(value));
}

export interface Renamed {
  fields: JsonObject;
  /** The fields that are neither one of an entry's nor text for its content. */
  leftOut: string[];
}

/** An entry under today's field names. Any other field that holds text, such as a `solution`, joins the content. */
export function withoutAliases(fields: JsonObject): Renamed {
  const given = withKnownSpelling(fields);
  // Ignoring this key would leave the wrong advice in place.
  const misspelt = Object.keys(given).find((key) => key !== 'replaces' && /^replace/i.test(key));
  if (misspelt) throw new UserError(`There is no field "${brief(misspelt)}". Did you mean replaces?`);
  const used = new Set([...PASSED_ON, ...SHARING_FIELDS]);
  const take = (field: keyof typeof FIELD_ALIASES, fits: (key: string) => boolean = (): boolean => true): unknown => {
    const key = FIELD_ALIASES[field].find((name) => isFilled(given[name]) && fits(name)) ?? field;
    used.add(key);
    return given[key];
  };
  const title = take('title');
  const content = take('content');
  const renamed = {
    ...Object.fromEntries(PASSED_ON.map((key) => [key, given[key]])),
    title: typeof title === 'number' ? String(title) : title,
    category: take('category', (key) => !used.has(key)),
    source: take('source'),
    source_url: take('source_url', (key) => key === 'source_url' || /^https?:/i.test(toMarkdown(given[key]))),
    mendix_version: versionText(
      take('mendix_version', (key) => key.startsWith('mendix') || isMendixVersion(given[key])),
    ),
    tags: tagList(take('tags')),
    verified: asBoolean(given.verified),
  };

  const others = Object.entries(given).filter(
    ([key, value]) => !used.has(key) && !isCommentName(key) && toMarkdown(value).trim() !== '' && value !== content,
  );
  // Without a content or a solution, a stray field must not become an entry's whole text, least of all in a correction.
  const hasText = isFilled(content) || isFilled(given.solution) || isFilled(given.answer);
  const isText = ([key, value]: [string, unknown]): boolean =>
    hasText &&
    !ABOUT_A_NOTE.test(key) &&
    !key.startsWith('version') &&
    /\p{L}/u.test(toMarkdown(value)) &&
    typeof value !== 'boolean';
  const texts = toMarkdown(Object.fromEntries(others.filter(isText)));
  const isPlain = texts === '' && (typeof content !== 'object' || content === null);
  return {
    fields: { ...renamed, content: isPlain ? content : [toMarkdown(content), texts].filter(Boolean).join('\n\n') },
    leftOut: others.filter((field) => !isText(field)).map(([key]) => key),
  };
}

function versionText(version: unknown): unknown {
  if (typeof version !== 'number' && !Array.isArray(version)) return version;
  const unclear = [version].flat().find((each) => typeof each === 'number' && /\.[12]$/.test(String(each)));
  if (unclear !== undefined)
    throw new UserError(`mendix_version: The number ${unclear} may be ${unclear} or ${unclear}0. Put it in quotes.`);
  return [version].flat().join(', ');
}

function tagList(tags: unknown): unknown {
  if (typeof tags === 'string') return tags.split(/[,[\]]/).flatMap((tag) => tag.trim() || []);
  return isFilled(tags) ? [tags].flat().map((tag) => (typeof tag === 'number' ? String(tag) : tag)) : undefined;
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
