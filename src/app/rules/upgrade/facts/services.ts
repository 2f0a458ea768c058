// What changed in published and consumed services, and in workflows.

import type { ODataResource } from '../../../model/services/published.ts';
import type { Workflow, WorkflowActivity } from '../../../model/services/workflows.ts';
import { withNested } from '../../../model/services/workflows.ts';
import { compareVersions } from '../../../model/versions.ts';
import type { UpgradeContext } from '../context.ts';
import {
  customSettings,
  inActivities,
  inDocuments,
  inElements,
  inSettings,
  moduleBelow,
  usesOf,
} from '../detectors/model.ts';
import { anyOf, GUIDES, onlyIf, rulesOf } from '../rule.ts';

const LONGEST_ODATA_NAME = 128;
const LONGEST_WORKFLOW_CAPTION = 200;
const STATE_CHANGES = ['WorkflowStateChange', 'UserTaskStateChange'];

const isBelow = (version: string, { app }: UpgradeContext): boolean =>
  compareVersions(app.stored.mendixVersion, version) < 0;

export const serviceRules = rulesOf('services', [
  {
    id: 'app-service',
    since: ['9.0'],
    effect: 'stops',
    why: 'App services are removed.',
    fix: 'Replace it with a REST or web service, and delete it, while still on Mendix 8.',
    find: anyOf(
      inElements(['consumed app service', 'published app service'], ({ kind }) => `Is a ${kind}.`),
      inActivities(['call app service'], ({ call }) => `Calls the app service action ${call.target}.`),
    ),
  },
  {
    id: 'reason-phrase',
    since: ['10.0'],
    effect: 'changes',
    why: 'A published service ignores the reason phrase that its microflow sets.',
    fix: 'Put what callers need in the body or a header.',
    find: inActivities(
      ['create', 'change'],
      ({ changes }) =>
        changes.some(
          ({ attribute, value }) =>
            attribute === 'System.HttpResponse.ReasonPhrase' && !/^('OK'|''|empty)?$/i.test(value.trim()),
        ) && 'Sets ReasonPhrase.',
    ),
  },
  {
    id: 'odata-3',
    since: ['10.0'],
    effect: 'deprecated',
    why: 'Publishing OData 3 is deprecated.',
    fix: 'Publish OData 4, and tell its consumers.',
    find: inDocuments(['published odata service'], ({ odataVersion }, context) => {
      const isVersion3 = odataVersion ? odataVersion === 'OData3' : isBelow('9', context);
      return isVersion3 && 'Publishes OData 3.';
    }),
  },
  {
    id: 'odata-exposed-name',
    since: ['10.0'],
    effect: 'stops',
    why: `A published OData member may not have the exposed name of its entity, and a name has at most ${LONGEST_ODATA_NAME} characters.`,
    fix: 'Change the exposed name, and tell its consumers.',
    find: inDocuments(['published odata service'], ({ resources }) => resources.flatMap(badExposedNames)),
  },
  {
    id: 'rest-parameter-encoding',
    since: ['11.0'],
    effect: 'changes',
    page: GUIDES[11],
    why: 'Send REST request no longer encodes its parameters.',
    fix: 'Wrap each value that goes into the URL in urlEncode.',
    find: onlyIf(
      (context) => context.app.settings?.encodesRestParameters || isBelow('10.21', context),
      inActivities(
        ['send REST request'],
        ({ call, query }) => call.arguments.length + query.length > 0 && `Passes parameters to ${call.target}.`,
      ),
    ),
  },
  {
    id: 'rest-default-json',
    since: ['11.0'],
    effect: 'changes',
    page: GUIDES[11],
    why: 'An operation that can answer in both formats gives JSON, not XML, to a caller that accepts anything.',
    fix: 'Have callers that need XML send Accept: application/xml.',
    find: inDocuments(['published rest service'], ({ resources }, context) =>
      resources
        .flatMap(({ operations }) => operations)
        .filter(({ exportMapping }) => writesBothFormats(exportMapping, context))
        .map(({ method, path }) => `${method} ${path} answers in XML or JSON.`),
    ),
  },
  {
    id: 'client-certificate-not-sent',
    since: ['10.24.27', '11.16'],
    until: ['10.24.28', '11.18'],
    effect: 'stops',
    why: 'Known issue: this release does not send client certificates.',
    fix: 'Take another release: 10.24.28 or later, or in Mendix 11 one below 11.16 until a fix is out.',
    find: anyOf(
      customSettings(/^ClientCertificates$/),
      inActivities(
        ['call REST', 'call web service'],
        ({ http }) => http.clientCertificate !== '' && 'Signs in with a client certificate.',
      ),
    ),
  },
  {
    id: 'task-assignee',
    since: ['10.0'],
    effect: 'stops',
    page: GUIDES[10],
    why: 'The association WorkflowUserTask_Assignee becomes the reference set WorkflowUserTask_Assignees.',
    fix: 'Treat the assignees as a list.',
    find: usesOf('System.WorkflowUserTask_Assignee'),
  },
  {
    id: 'workflow-commons',
    since: ['10.0'],
    effect: 'stops',
    page: GUIDES[10],
    why: 'Mendix 10 needs Workflow Commons 3.0.0 or later.',
    fix: 'Update the module, and run ACT_Assignee_Migration once.',
    find: moduleBelow('WorkflowCommons', '3'),
  },
  {
    id: 'state-change-handler',
    since: ['11.0'],
    effect: 'stops',
    why: 'The on-state-change handlers of workflows are removed.',
    fix: 'Use a workflow event handler.',
    find: anyOf(
      inSettings(({ workflowStateHandlers }) =>
        workflowStateHandlers.map((microflow) => `Calls ${microflow} on a change of state.`),
      ),
      inDocuments(['workflow'], ({ handlers }) =>
        handlers
          .filter(({ events }) => events.some((event) => STATE_CHANGES.includes(event)))
          .map(({ microflow }) => `Calls ${microflow} on a change of state.`),
      ),
    ),
  },
  {
    id: 'long-workflow-caption',
    since: ['11.16'],
    effect: 'stops',
    why: `A caption or outcome in a workflow has at most ${LONGEST_WORKFLOW_CAPTION} characters.`,
    fix: 'Shorten it.',
    find: inDocuments(['workflow'], (workflow) =>
      activitiesOf(workflow)
        .filter(({ caption, outcomes, boundaryEvents }) =>
          [caption, ...outcomes.map(({ value }) => value), ...boundaryEvents.map((event) => event.caption)].some(
            ({ length }) => length > LONGEST_WORKFLOW_CAPTION,
          ),
        )
        .map(({ name }) => `${name} has a caption or outcome that is too long.`),
    ),
  },
]);

function badExposedNames({ exposedName: setName, options, members }: ODataResource): string[] {
  const exposedName = options['type name'] ?? setName;
  return members.flatMap((member) => {
    if (member.exposedName.length > LONGEST_ODATA_NAME)
      return `A member of ${exposedName} has a name that is too long.`;
    return member.exposedName === exposedName ? `${exposedName} has a member of the same name.` : [];
  });
}

/** A JSON structure or an XML schema gives one format, and a message definition either. */
function writesBothFormats(mapping: string, { app }: UpgradeContext): boolean {
  const schema = app.contentNamed(mapping, 'export mapping')?.schema ?? '';
  const document = schema.split('.').slice(0, 2).join('.');
  return app.named(document).some(({ kind }) => kind.startsWith('message definition'));
}

function activitiesOf({ activities, subprocesses }: Workflow): WorkflowActivity[] {
  return withNested([...activities, ...subprocesses.flatMap((each) => each.activities)]);
}
