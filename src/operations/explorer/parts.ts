// What is said of a shape when it is selected.
import type { Reference } from '../../app/analysis/references/reference.ts';
import type { Use } from '../../app/analysis/references/usages.ts';
import type { App } from '../../app/model/app.ts';
import { type Element, isKind } from '../../app/model/elements.ts';
import { FLOW_KINDS } from '../../app/model/flows/contents.ts';
import type { Flow, Step } from '../../app/model/flows/flow.ts';
import type { WorkflowActivity } from '../../app/model/services/workflows.ts';
import { typeName } from '../../app/render/text/phrases.ts';
import { groupBy } from '../../platform/groups.ts';
import type { Part } from './views.ts';

type Details = Record<string, string | false | undefined>;
type Described = { id: string; title: string; details: Details };

export function partsOf(
  app: App,
  element: Element,
  lines: ReadonlyMap<string, number>,
  references: readonly Reference[],
): Record<string, Part> {
  const byPart = groupBy(references, ({ partId }) => partId);
  const parts = describedIn(app, element).map(({ id, title, details }): [string, Part] => [
    id,
    {
      title,
      line: lines.get(id),
      details: Object.entries(details).filter((detail): detail is [string, string] => Boolean(detail[1])),
      uses: usesOf(byPart.get(id) ?? []),
    },
  ]);
  return Object.fromEntries(parts);
}

function usesOf(references: Reference[]): Use[] {
  const uses = references.map(({ to, how }): Use => ({ name: to.qualifiedName, kind: to.kind, how }));
  return [...new Map(uses.map((use) => [`${use.how} ${use.kind} ${use.name}`, use])).values()];
}

function describedIn(app: App, element: Element): Described[] {
  if (isKind(element, ...FLOW_KINDS)) return flowParts(app.contentOf(element));
  if (!isKind(element, 'workflow')) return [];
  const { activities, detached, subprocesses } = app.contentOf(element);
  return workflowParts([...activities, ...detached, ...subprocesses.flatMap((each) => each.activities)]);
}

function flowParts(flow: Flow): Described[] {
  const outgoing = groupBy(flow.edges, ({ from }) => from.id);
  const parameters = flow.parameters.map(({ id, name, type, defaultValue, documentation }) => ({
    id,
    title: 'parameter',
    details: { Name: `$${name}`, Type: typeName(type), Default: defaultValue, Documentation: documentation },
  }));
  const steps = flow.steps.map((step) => ({
    id: step.id,
    title: step.kind === 'activity' ? step.action.kind : step.kind,
    details: {
      [step.kind === 'annotation' ? 'Text' : 'Caption']: step.caption,
      ...stepDetails(step),
      Cases: (outgoing.get(step.id) ?? []).flatMap(({ cases }) => cases).join(', '),
      'On error': step.errorHandling !== 'abort' && step.errorHandling,
      Documentation: step.documentation,
    },
  }));
  return [...parameters, ...steps];
}

function stepDetails(step: Step): Details {
  switch (step.kind) {
    case 'activity':
      return { Result: step.result && `$${step.result}`, State: step.disabled && 'disabled' };
    case 'decision':
      return { Condition: step.expression };
    case 'end':
      return { Returns: step.value };
    default:
      return {};
  }
}

function workflowParts(activities: WorkflowActivity[]): Described[] {
  return activities.flatMap(({ id, name, caption, annotation, action, outcomes, boundaryEvents }) => [
    {
      id,
      title: action.kind,
      details: {
        Name: name,
        Caption: caption,
        Outcomes: outcomes.flatMap(({ value }) => value || []).join(', '),
        Annotation: annotation,
      },
    },
    ...workflowParts([...outcomes, ...boundaryEvents].flatMap((path) => path.activities)),
  ]);
}
