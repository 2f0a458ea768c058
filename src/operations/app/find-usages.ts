import * as z from 'zod';
import type { UsageReport } from '../../app/analysis/references/report.ts';
import type { Usage, Use } from '../../app/analysis/references/usages.ts';
import { UserError } from '../../platform/errors.ts';
import { groupBy } from '../../platform/groups.ts';
import { brief, countOf } from '../../platform/text.ts';
import type { Context } from '../context.ts';
import { cursorArgument } from '../cursor.ts';
import { defineOperation, type Input } from '../operation.ts';
import { paginate, paragraphs, type View } from '../reply.ts';
import { openApp, openCatalog } from './project.ts';
import { gapWarning, kindArgument, nameArgument, projectPathArgument } from './shared.ts';

const MAX_DEPTH = 100;
const MOST_PLACES = 4;

const input = {
  name: nameArgument,
  kind: kindArgument,
  depth: z
    .int()
    .min(1)
    .max(MAX_DEPTH)
    .optional()
    .describe('Above 1: also up to the entry points, and down to the entities written'),
  project_path: projectPathArgument,
  cursor: cursorArgument,
};
type Arguments = Input<typeof input>;

export const findUsages = defineOperation({
  tool: 'find_usages',
  title: 'Find usages',
  command: 'usages',
  description:
    'Find what uses a Mendix document, entity, attribute, association, enumeration value, role or widget, and what it uses. Covers expressions, XPath, OQL, Java and JavaScript.',
  input,
  positional: ['name'],
  example: 'usages Administration.Account.FullName --depth 3',
  readOnly: true,
  async run({ name, kind, depth, project_path }: Arguments, context: Context): Promise<UsageReport> {
    const catalog = await openCatalog(project_path, context);
    const widget = !kind || /widget/i.test(kind) ? catalog.widgetUsages(name) : undefined;
    if (widget && kind) return widget;
    try {
      const report = catalog.usages(name, kind, depth);
      // A bare name such as Gallery means the widget sooner than some entity's attribute.
      return widget && /^(attribute|enumeration value)$/.test(report.kind) ? widget : report;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      // The name may be that of a service's operation, which only the document itself has.
      return widget ?? (await openApp(project_path, context)).usages(name, kind, depth);
    }
  },
  render(report: UsageReport, { depth = 1, project_path, cursor }: Arguments, view: View): string {
    const { name, kind, usages, uses } = report;
    const levels = [...groupBy(usages, (usage) => usage.depth)].map(([level, all]) =>
      [level === 1 ? '## Used by' : `## Reached at depth ${level}`, ...usageLines(all, name)].join('\n'),
    );
    const deeper =
      depth < MAX_DEPTH &&
      kind !== 'widget' &&
      (usages.some((usage) => usage.depth === depth && !usage.entryPoint) ||
        (depth === 1 && uses.some(({ how }) => how === 'calls'))) &&
      `For all that a change reaches, and all that it runs: ${view.call('usages', { name, kind, depth: MAX_DEPTH, project_path })}`;
    return paginate(
      {
        head: paragraphs(`# ${kind} ${brief(name, 200)}`, gapWarning(report.incomplete), summary(report)),
        body: paragraphs(
          ...levels,
          uses.length > 0 && ['## Uses', ...useLines(uses)].join('\n'),
          ...effectsText(report),
          deeper,
        ),
        cursor,
        next: (next) => view.call('usages', { name, kind, depth, project_path, cursor: next }),
      },
      view,
    );
  },
});

function summary({ usages, keptBy, reachable, sourceFiles }: UsageReport): string {
  const count = (test: (usage: Usage) => unknown): number => new Set(usages.filter(test).map(userOf)).size;
  const [direct, indirect, entries] = [
    count(({ depth }) => depth === 1),
    count(({ depth }) => depth > 1),
    count(({ entryPoint }) => entryPoint),
  ];
  const further =
    indirect > 0 ? `, and ${indirect} more through those, with ${countOf(entries, 'entry point')} among them all` : '';
  return [
    direct > 0 ? `${countOf(direct, 'direct user')}${further}.` : 'No usages found.',
    reachable === false && direct > 0 && 'Nothing reaches it: no entry point leads to any of these.',
    keptBy.length > 0 && `Note that ${keptBy.join(' and ')}.`,
    sourceFiles > 0
      ? `Searched the model and ${countOf(sourceFiles, 'source file')}.`
      : 'Searched the model only: there are no Java or JavaScript sources beside it.',
  ]
    .filter(Boolean)
    .join(' ');
}

const userOf = ({ kind, from }: Usage): string => `${kind} ${from}`;

function usageLines(usages: Usage[], asked: string): string[] {
  return [...groupBy(usages, userOf)].map(([user, all]) => {
    const ways = all.map(({ how, target, places, disabled }) => {
      const more = places.length > MOST_PLACES ? [`${places.length - MOST_PLACES} more`] : [];
      const notes = [...places.slice(0, MOST_PLACES), ...more, ...(disabled ? ['disabled'] : [])].join(', ');
      return [how, target !== asked && target.replace(`${asked}.`, ''), notes && `(${notes})`]
        .filter(Boolean)
        .join(' ');
    });
    return `- ${user}${all[0]?.entryPoint ? ' [entry point]' : ''}${all[0]?.excluded ? ' [excluded]' : ''}: ${ways.join('; ')}`;
  });
}

function useLines(uses: Use[]): string[] {
  return [...groupBy(uses, ({ how, kind }) => `${how} ${kind}`)]
    .map(([way, all]) => `- ${way}: ${all.map(({ name }) => name).join(', ')}`)
    .sort();
}

function effectsText({ effects }: UsageReport): string[] {
  if (!effects?.runs.length) return [];
  const calls = [...groupBy(effects.runs, ({ from }) => from)].map(
    ([from, all]) => `- ${from}: ${all.map(({ name }) => name).join(', ')}`,
  );
  const writes = effects.writes.map(
    ({ entity, how, by }) =>
      `- ${entity}: ${how.join(', ')} (${by.length > MOST_PLACES ? `${by.length} of those` : by.join(', ')})`,
  );
  return [
    ['## Runs', ...calls].join('\n'),
    ['## Entities that all of this writes', ...(writes.length > 0 ? writes : ['None.'])].join('\n'),
  ];
}
