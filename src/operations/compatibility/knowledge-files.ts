import { withholdingField } from '../../knowledge/sources/withholding.ts';
import { isRecord, type JsonObject } from '../../platform/json.ts';
import { FIELD_ALIASES, isEntry, isMendixVersion, labelOf, toMarkdown, withKnownSpelling } from './entry-fields.ts';

/** A section larger than this is split along its own keys, so that each entry is about one thing. */
const SECTION_CHARACTERS = 2500;
/** At the top of a file, these describe the file. */
const ABOUT_THE_FILE = [
  'metadata',
  '_metadata',
  'topic',
  'description',
  'last_updated',
  'mendix_versions',
  'official_docs',
];
/** In an entry, these become its fields. The old store's own scores and counters are left behind. */
const ABOUT_AN_ENTRY = [
  'id',
  '_metadata',
  'category',
  'source',
  'url',
  'tags',
  'verified',
  'harvested',
  'updated',
  'headings',
];

type Shared = Record<'source' | 'mendix_version' | 'updated_at', unknown> & { topic: string; category: string };

const textIn = (value: unknown): string | undefined =>
  typeof value === 'string' && value.trim() !== '' ? value : undefined;
const recordIn = (value: unknown): JsonObject => (isRecord(value) ? value : {});
const titleKeyOf = (item: unknown): string | undefined =>
  FIELD_ALIASES.title.find((key) => (textIn(recordIn(item)[key])?.length ?? 999) <= 300);

function timeIn(value: unknown): string | undefined {
  const time = Date.parse(textIn(value) ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Mendix Expert keeps its logs and its lists of gaps in the same folder as its knowledge. */
export function isBookkeeping(json: unknown): boolean {
  const first = recordIn(Array.isArray(json) ? json[0] : json);
  return 'lastHarvest' in first || 'addressed' in first || ('timestamp' in first && titleKeyOf(first) === undefined);
}

export function isKnowledgeFile(json: unknown): json is JsonObject {
  if (!isRecord(json) || isEntry(withKnownSpelling(json)) || withholdingField(json)) return false;
  if (
    'categories' in json ||
    (('metadata' in json || '_metadata' in json || 'last_updated' in json) && !('content' in json))
  )
    return true;
  const hasEntryFields = [...FIELD_ALIASES.content, 'title', 'solution', 'answer', 'replaces', 'entries', 'items'].some(
    (key) => key in json,
  );
  return !hasEntryFields && Object.values(json).some((value) => typeof value === 'object' && value !== null);
}

/** The entries in one of Mendix Expert's knowledge files, whichever of its shapes that has. */
export function entriesOfKnowledgeFile(file: JsonObject, name: string): JsonObject[] {
  const about = { ...recordIn(file.metadata), ...recordIn(file._metadata) };
  const versions = file.mendix_versions ?? about.mendixVersions;
  const shared: Shared = {
    topic: textIn(file.topic) ?? textIn(about.title) ?? labelOf(name.replaceAll('-', '_')),
    category: textIn(about.category) ?? name,
    source: textIn(about.source) ?? `Mendix Expert: ${name}`,
    mendix_version: Array.isArray(versions) ? versions.join(', ') : undefined,
    updated_at: timeIn(file.last_updated ?? about.lastUpdated ?? about.harvested ?? about.lastHarvest),
  };
  return Object.entries(file)
    .filter(([key]) => !ABOUT_THE_FILE.includes(key))
    .flatMap(([key, value]) => {
      if (key !== 'categories' || !isRecord(value))
        return entriesIn(value, key === 'entries' || key === 'items' ? [] : [key], shared);
      return Object.entries(value).flatMap(([category, items]) =>
        entriesIn(items, [category], { ...shared, category }),
      );
    });
}

function entriesIn(value: unknown, path: string[], shared: Shared): JsonObject[] {
  const text = toMarkdown(value);
  if (text.trim() === '') return [];
  const isListOfEntries =
    Array.isArray(value) && value.every(isRecord) && (path.length <= 1 || text.length > SECTION_CHARACTERS);
  if (isListOfEntries) return value.map((item, at) => itemEntry(item, [...path, String(at + 1)], shared));
  const section = (content: string): JsonObject =>
    entry(shared, [shared.topic, ...path.map(labelOf)].join(' > '), content);
  if (!isRecord(value) || text.length <= SECTION_CHARACTERS) return [section(text)];

  const isPart = ([, part]: [string, unknown]): boolean => typeof part === 'object' && toMarkdown(part).length > 200;
  const loose = toMarkdown(Object.fromEntries(Object.entries(value).filter((pair) => !isPart(pair))));
  const parts = Object.entries(value)
    .filter(isPart)
    .flatMap(([key, part]) => entriesIn(part, [...path, key], shared));
  return loose === '' ? parts : [section(loose), ...parts];
}

/** An object that stands for one entry. Whatever is not one of its fields becomes its text. */
export function itemEntry(item: JsonObject, path: string[], shared: Shared): JsonObject {
  const titleKey = titleKeyOf(item);
  const noted = recordIn(item._metadata);
  const version = isMendixVersion(item.version) ? textIn(item.version) : undefined;
  const isField = (key: string): boolean =>
    key === titleKey || ABOUT_AN_ENTRY.includes(key) || (key === 'version' && version !== undefined);
  const rest = Object.entries(item).filter(([key]) => !isField(key));
  const isProse = ([key, value]: [string, unknown]): boolean =>
    typeof value === 'string' && FIELD_ALIASES.content.includes(key);
  const paragraphs = [
    ...rest.filter(isProse).map(([, text]) => text),
    toMarkdown(Object.fromEntries(rest.filter((pair) => !isProse(pair)))),
  ];
  const title = textIn(item[titleKey ?? '']) ?? [shared.topic, ...path.map(labelOf)].join(' > ');
  const source = textIn(item.source) ?? textIn(noted.source);
  const own = {
    category: textIn(item.category) ?? shared.category,
    source: source ?? shared.source,
    mendix_version: version ?? textIn(noted.mendix_version) ?? shared.mendix_version,
    updated_at: timeIn(noted.updated_at ?? item.updated ?? noted.added_at ?? item.harvested) ?? shared.updated_at,
  };
  return {
    ...entry({ ...shared, ...own }, title, paragraphs.filter(Boolean).join('\n\n')),
    source_url: [item.url, item.docs, source].find((url) => /^https?:\/\/\S+$/.test(textIn(url) ?? '')),
    tags: item.tags,
    verified: Boolean(item.verified ?? noted.verified),
    usage_count: noted.usage_count,
    private: withholdingField(item) !== undefined,
  };
}

function entry({ category, source, mendix_version, updated_at }: Shared, title: string, content: string): JsonObject {
  return { title, content, category, source, mendix_version, created_at: updated_at };
}
