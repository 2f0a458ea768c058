import type { CallOut, EnvironmentConstant } from '../../app/analysis/integrations.ts';
import { multiplicitiesOf } from '../../app/model/domain.ts';
import type { DocumentSummary, ModuleSummary, Overview } from '../../app/overview.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, compareText, countOf } from '../../platform/text.ts';
import { paragraphs } from '../reply.ts';

function documentsOf(module: ModuleSummary): DocumentSummary[] {
  const { microflows, nanoflows, pages, snippets, workflows, enumerations, constants, javaActions, scheduledEvents } =
    module;
  return [
    microflows,
    nanoflows,
    pages,
    snippets,
    workflows,
    enumerations,
    constants,
    javaActions,
    scheduledEvents,
    module.otherDocuments,
  ].flat();
}

function counts(modules: ModuleSummary[]): string {
  const entities = modules.flatMap((module) => module.entities).length;
  const documents = modules.flatMap(documentsOf);
  const main = /flow$|^page$|action$/;
  const kinds = [
    ...groupBy(
      documents.filter(({ kind }) => main.test(kind)),
      ({ kind }) => kind,
    ),
  ];
  const others = documents.filter(({ kind }) => !main.test(kind)).length;
  const phrases = [
    entities > 0 && countOf(entities, 'entity', 'entities'),
    ...kinds.map(([kind, all]) => countOf(all.length, kind)),
    others > 0 && countOf(others, 'other document'),
  ];
  return phrases.filter(Boolean).join(', ') || 'empty';
}

function list(heading: string, lines: string[]): string {
  return lines.length > 0 ? [`## ${heading}`, ...lines].join('\n') : '';
}

const FLOWS_NAMED = 2;

/** The scheme and host of a call, else the part of its address that stands for them. */
function destinationOf({ url, service }: CallOut): string {
  const origin = url.match(/^[a-z][\w+.:-]{0,30}\/\/(?:\{[^{}]*\}|[^/?#;{])+|^\{[^{}]+\}/i)?.[0];
  return origin || service || url || '(no address in the model)';
}

function callLines(calls: CallOut[]): string[] {
  return [...groupBy(calls, (call) => `${call.kind} ${destinationOf(call)}`)].map(([destination, each]) => {
    const flows = [...new Set(each.map(({ flow }) => flow))];
    const more = flows.length > FLOWS_NAMED ? ` and ${flows.length - FLOWS_NAMED} more` : '';
    return `- ${destination}: ${countOf(each.length, 'call')} in ${flows.slice(0, FLOWS_NAMED).join(', ')}${more}`;
  });
}

const REASONS: Record<EnvironmentConstant['reason'], string> = {
  secret: 'secrets',
  'no default': 'without a default',
  'local address': "pointing at a developer's machine",
  address: 'addresses that the app calls',
  configured: 'set in a configuration',
};

function constantLines(constants: EnvironmentConstant[]): string[] {
  return Object.entries(REASONS).flatMap(([reason, label]) => {
    const names = constants.filter((constant) => constant.reason === reason).map(({ name }) => name);
    return names.length > 0 ? `- ${label}: ${names.join(', ')}` : [];
  });
}

export function appText(overview: Overview): string {
  const { modules, securityLevel, entryPoints, callsOut, environmentConstants } = overview;
  const own = modules.filter(({ fromMarketplace }) => !fromMarketplace);
  const marketplace = modules.filter(({ fromMarketplace }) => fromMarketplace);
  const line = (module: ModuleSummary): string =>
    `- ${module.name}${module.fromMarketplace && module.version ? ` ${module.version}` : ''}: ${counts([module])}`;
  return paragraphs(
    `Security: ${securityLevel}. ${countOf(modules.length, 'module')}: ${counts(modules)}.`,
    list(`Own modules (${own.length})`, own.map(line)),
    list(
      'Entry points',
      entryPoints.map(({ kind, name, detail }) => `- ${kind} ${name}${detail && `: ${detail}`}`),
    ),
    list(`Calls to other systems (${callsOut.length})`, callLines(callsOut)),
    list(`Constants to set for an environment (${environmentConstants.length})`, constantLines(environmentConstants)),
    list(`Marketplace modules (${marketplace.length})`, marketplace.map(line)),
  );
}

export function moduleText(module: ModuleSummary): string {
  const folders = [...groupBy(documentsOf(module), ({ folder }) => folder)].sort(([a], [b]) => compareText(a, b));
  const documents = folders.flatMap(([folder, all]) => [
    `- ${brief(folder, 300) || '(top level)'}`,
    ...[...groupBy(all, ({ kind }) => kind)].map(
      ([kind, each]) =>
        `  - ${kind}: ${each.map(({ name, excluded }) => (excluded ? `${name} (excluded)` : name)).join(', ')}`,
    ),
  ]);
  const origin = module.fromMarketplace
    ? `${['From the Marketplace', module.version].filter(Boolean).join(', version ')}. `
    : '';
  return paragraphs(
    `${origin}Contents: ${counts([module])}. Roles: ${module.roles.join(', ') || 'none'}.`,
    list('Documents by folder', documents),
    module.entities.length > 0 && list('Domain model', [`${FENCE}mermaid`, ...diagram(module), FENCE]),
  );
}

const FENCE = '```';

function diagram({ name: module, entities, associations }: ModuleSummary): string[] {
  const id = (name: string): string =>
    (name.startsWith(`${module}.`) ? name.slice(module.length + 1) : name).replace(/\W/g, '_') || 'unknown';
  const named = [...entities.map(({ generalization }) => generalization ?? ''), ...associations.map(({ to }) => to)];
  const foreign = new Set(named.filter((name) => name && !name.startsWith(`${module}.`)));
  return [
    'classDiagram',
    ...entities.flatMap(({ qualifiedName, attributes, persistable }) => {
      // Mermaid takes a member with brackets for a method.
      const members = attributes.map(({ name, type }) => `  ${name}: ${type.replace(/^Enumeration\((.*)\)$/, '$1')}`);
      const body = [...(persistable === false ? ['  <<non-persistable>>'] : []), ...members];
      return body.length > 0 ? [`class ${id(qualifiedName)} {`, ...body, '}'] : [`class ${id(qualifiedName)}`];
    }),
    ...[...foreign].map((name) => `class ${id(name)}["${name}"]`),
    ...entities.flatMap(({ qualifiedName, generalization }) =>
      generalization ? `${id(generalization)} <|-- ${id(qualifiedName)}` : [],
    ),
    ...associations.map(({ name, from, to, type, owner }) => {
      const [near, far] = multiplicitiesOf({ type, ownership: owner });
      return `${id(from)} "${near}" ${owner === 'Both' ? '--' : '-->'} "${far}" ${id(to)} : ${name}`;
    }),
  ];
}

/** A page that starts or ends inside the diagram gets the fence that it lacks. */
export function withFencesClosed(part: string, before: string): string {
  const isOpen = (text: string): boolean => (text.match(/^```/gm) ?? []).length % 2 === 1;
  const opened = isOpen(before) ? `${FENCE}mermaid\n${part}` : part;
  return isOpen(opened) ? `${opened}\n${FENCE}` : opened;
}
