// The stores have no column for these, so each is kept as a tag of the page that starts with `@`.

/** What a page's source says of it besides its text. */
export interface PageProperties {
  deprecated: boolean;
  /** Of a page of release notes. */
  support: 'LTS' | 'MTS' | undefined;
  /** Paths at which the page used to be. */
  aliases: string[];
  /** Anchors that are not a heading's, each with the number of filled lines above it. */
  anchors: [id: string, line: number][];
}

const PROPERTY_TAG = /^@(deprecated|LTS|MTS|alias \S+|anchor \S+ \d+)$/;
const MOST_OF_A_KIND = 1000;

export function propertyTags({ deprecated, support, aliases = [], anchors = [] }: Partial<PageProperties>): string[] {
  return [
    ...(deprecated ? ['@deprecated'] : []),
    ...(support ? [`@${support}`] : []),
    ...aliases.slice(0, MOST_OF_A_KIND).map((alias) => `@alias ${alias}`),
    ...anchors.slice(0, MOST_OF_A_KIND).map(([id, line]) => `@anchor ${id} ${line}`),
  ].filter((tag) => PROPERTY_TAG.test(tag));
}

export function propertiesOf({ tags }: { tags: string[] }): PageProperties {
  const valuesOf = (name: string): string[][] =>
    tags.filter((tag) => PROPERTY_TAG.test(tag) && tag.startsWith(`@${name} `)).map((tag) => tag.split(' ').slice(1));
  return {
    deprecated: tags.includes('@deprecated'),
    support: (['LTS', 'MTS'] as const).find((name) => tags.includes(`@${name}`)),
    aliases: valuesOf('alias').flat(),
    anchors: valuesOf('anchor').map(([id = '', line]) => [id, Number(line)]),
  };
}

/** The tags that the page's author wrote. */
export function keywordTags(tags: string[]): string[] {
  return tags.filter((tag) => !PROPERTY_TAG.test(tag));
}
