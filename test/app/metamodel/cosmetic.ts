// The stored properties that `describe` may leave out, and the family that each type belongs to.
import { FLOWS } from './cosmetic/flows.ts';
import { PAGES } from './cosmetic/pages.ts';
import { PROJECT } from './cosmetic/project.ts';
import { SERVICES } from './cosmetic/services.ts';
import { lineage, TYPES } from './metamodel.ts';
import { storedType } from './stored-names.ts';

export const LISTS = { project: PROJECT, flows: FLOWS, pages: PAGES, services: SERVICES };

const LINEAGES = new Map(
  [...TYPES.keys()].map((name) => [storedType(name), lineage(name).map((type) => storedType(type.name))]),
);

/** A stored type, then those that it extends. */
const storedLineage = (type: string) => LINEAGES.get(type) ?? [type];

export function matcherOf(entry: string) {
  const pattern = new RegExp(`^${entry.replace(/[$.]/g, '\\$&').replaceAll('*', '[\\w$]*')}$`);
  return (type: string, field: string) => storedLineage(type).some((each) => pattern.test(`${each}.${field}`));
}

const MATCHERS = Object.values(LISTS).flatMap((list) => Object.values(list).flat().map(matcherOf));
const answers = new Map<string, boolean>();

export function isCosmetic(type: string, field: string): boolean {
  const key = `${type}.${field}`;
  const answer = answers.get(key) ?? MATCHERS.some((matches) => matches(type, field));
  answers.set(key, answer);
  return answer;
}

export function familyOf(type: string): keyof typeof LISTS {
  const types = storedLineage(type).join(' ');
  if (/\b(Microflows|Nanoflows|\w+Actions|ExportXmlAction)\$|ActionParameterMapping/.test(types)) return 'flows';
  if (/^(Forms\$WebUI|Texts\$(?!System))/.test(type)) return 'project';
  if (
    /^(Forms|\w+Pages|Custom(Widgets|Icons)|DocumentTemplates|Navigation|Menus|Images|Reports|Texts|Client)\$/.test(
      type,
    )
  ) {
    return 'pages';
  }
  return /^(DomainModels|Security|Settings|Constants|Enumerations|Projects|DataTypes)\$/.test(type)
    ? 'project'
    : 'services';
}
