import { type Environment, variablesOf } from '../../language/schema.ts';
import { DATE_TIME, objectOf, STRING, type Type, UNKNOWN } from '../../language/types.ts';
import type { App } from '../../model/app.ts';
import type { Workflow, WorkflowAction, WorkflowActivity } from '../../model/services/workflows.ts';
import type { Template } from '../../model/values.ts';
import { type PlacedExpression, parametersOf } from './placed.ts';
import { schemaOf, typeFor } from './schema.ts';

interface Found {
  text: string;
  purpose: string;
  expected?: Type;
  /** Set for an XPath. */
  entity?: string;
}

/** The names of a workflow's variables differ between releases, so one that is not among them is no error. */
export function workflowEnvironment(app: App, { context }: Workflow): Environment {
  const types = new Map([
    [context.name || 'WorkflowContext', typeFor(app, { name: context.entity, isList: false })],
    ['WorkflowInstance', objectOf('System.Workflow')],
  ]);
  return { schema: schemaOf(app), side: 'server', variables: variablesOf(types, false) };
}

export function workflowExpressions(app: App, workflow: Workflow): PlacedExpression[] {
  const environment = workflowEnvironment(app, workflow);
  const placed = (partId: string, found: Found[]): PlacedExpression[] =>
    found
      .filter(({ text }) => text.trim())
      .map(({ text, purpose, expected, entity }) => ({
        text,
        purpose,
        partId,
        language: entity ? 'xpath' : 'expression',
        environments: [{ ...environment, expected, entity }],
      }));
  const inActivity = ({
    id,
    name,
    caption,
    action,
    outcomes,
    boundaryEvents,
  }: WorkflowActivity): PlacedExpression[] => {
    const timers = boundaryEvents.flatMap(({ trigger }) =>
      trigger.kind === 'timer' ? moment(trigger.at, 'timer') : [],
    );
    const own = [...inAction(app, action), ...timers].map((each) => ({
      ...each,
      purpose: `${each.purpose} of ${caption || name}`,
    }));
    const inner = [...outcomes, ...boundaryEvents].flatMap(({ activities }) => activities);
    return [...placed(id, own), ...inner.flatMap(inActivity)];
  };
  const { instanceName, description, dueDate } = workflow;
  return [
    ...placed('', [
      ...inTemplate(instanceName, 'name'),
      ...inTemplate(description, 'description'),
      moment(dueDate, 'due date'),
    ]),
    ...[workflow, ...workflow.subprocesses].flatMap(({ activities }) => activities.flatMap(inActivity)),
  ];
}

const moment = (text: string, purpose: string): Found => ({ text, purpose, expected: DATE_TIME });

function inTemplate(template: Template, purpose: string): Found[] {
  return template.arguments.map(({ expression }) => ({ text: expression, purpose, expected: STRING }));
}

function inAction(app: App, action: WorkflowAction): Found[] {
  switch (action.kind) {
    case 'decision':
      return [{ text: action.expression, purpose: 'condition' }];
    case 'wait for timer':
      return [moment(action.until, 'timer')];
    case 'call microflow':
    case 'agent task':
    case 'call workflow': {
      const parameters = action.kind === 'call workflow' ? [] : parametersOf(app, action.call.target, 'microflow');
      return action.call.arguments.map(({ parameter, expression = '' }) => ({
        text: expression,
        purpose: `argument ${parameter}`,
        expected: parameters ? typeFor(app, parameters.find(({ name }) => name === parameter)?.type) : UNKNOWN,
      }));
    }
    case 'user task': {
      const entity = action.targets?.of === 'groups' ? 'System.WorkflowGroup' : 'System.User';
      return [
        ...inTemplate(action.taskName, 'name'),
        ...inTemplate(action.description, 'description'),
        moment(action.dueDate, 'due date'),
        { text: action.targets?.xpath ?? '', purpose: 'targets', entity },
      ];
    }
    default:
      return [];
  }
}
