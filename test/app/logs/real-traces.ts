// Traces of real activities, as the runtime would log them. The captions are worded here apart from the product's own.

import fc from 'fast-check';
import { operandsOf } from '../../../src/app/analysis/flows/operands.ts';
import { AppLibrary } from '../../../src/app/library.ts';
import { explainLog } from '../../../src/app/logs/explain.ts';
import type { App } from '../../../src/app/model/app.ts';
import type { Activity } from '../../../src/app/model/flows/flow.ts';
import { describe } from '../../../src/app/render/text/describe.ts';
import { lastPart } from '../../../src/platform/text.ts';

const capital = (word: string) => word.replace(/^./, (first) => first.toUpperCase());

function typeAndCaption({ action, result }: Activity, app: App): [string, string] {
  const members = 'changes' in action ? action.changes.map((each) => lastPart(each.attribute || each.association)) : [];
  const changed = members.length > 0 ? ` (${members.join(', ')})` : '';
  const target = 'call' in action ? action.call.target : '';
  switch (action.kind) {
    case 'retrieve':
      return [
        'RetrieveByXPath',
        `Retrieve ${action.range.first ? '' : 'list of '}${lastPart(action.entity)} from database`,
      ];
    case 'retrieve by association':
      return ['RetrieveByPath', `Retrieve by $${action.variable}/${lastPart(action.association)}`];
    case 'create':
      return ['CreateAndChange', `Create ${lastPart(action.entity)}${changed}`];
    case 'change':
      return ['Change', `Change '${action.variable}'${changed}`];
    case 'commit':
    case 'delete':
    case 'rollback':
      return [capital(action.kind), `${capital(action.kind)} '${action.variable}'`];
    case 'call microflow':
      return ['SubMicroflow', lastPart(target)];
    case 'call java':
      return ['JavaAction', app.contentNamed(target, 'java action')?.toolbox?.caption || lastPart(target)];
    case 'create variable':
      return ['CreateOrChangeVariable', `Create ${lastPart(action.type?.name ?? '')} variable`];
    case 'change variable':
      return ['CreateOrChangeVariable', `Change variable ${action.variable}`];
    case 'create list':
      return ['CreateList', `Create list of ${lastPart(action.entity)}`];
    case 'change list': {
      const verb = { add: 'Add to', remove: 'Remove from', clear: 'Clear', set: 'Replace' }[action.operation];
      return ['ChangeList', `${verb} list ${action.variable}`];
    }
    case 'aggregate':
      return ['Aggregate', `${capital(action.operation)} ${action.variable}`];
    case 'list operation':
      return ['ListOperation', capital(action.operation)];
    case 'cast':
      return ['Cast', `Cast to ${result}`];
    case 'log':
      return ['LogMessage', `Log message (${action.level})`];
    case 'call REST':
      return ['CallRest', `Call REST (${action.method})`];
    case 'show page':
      return ['OpenForm', `Show '${lastPart(target)}'`];
    case 'validation feedback':
      return [
        'ValidationFeedback',
        `Show validation message on member '${lastPart(action.attribute || action.association)}' of ${action.variable}`,
      ];
    case 'workflow':
      return ['WorkflowAction', capital(action.operation)];
    case 'import':
      return ['Import', 'Import from JSON'];
    case 'export':
      return ['Export', 'Export to JSON'];
    default:
      return [action.kind.split(' ').map(capital).join(''), capital(action.kind)];
  }
}

/** With `quotesExpression`, an activity that has an expression fails in it, and the runtime quotes its first line. */
function traceOf(flow: string, activity: Activity, app: App, quotesExpression: boolean) {
  const [type, generated] = typeAndCaption(activity, app);
  const expression = quotesExpression
    ? operandsOf(activity).expressions.at(-1)?.source.trim().split('\n')[0]
    : undefined;
  const message = expression
    ? `Failed to evaluate expression, error occurred on line 1, character 1\n${expression}\n^`
    : 'Failed';
  const loop = activity.loopId.replace(/^(..)(..)(..)(..)(..)(..)(..)(..)(.{4})/, '$4$3$2$1-$6$5-$8$7-$9-');
  return [
    `com.mendix.modules.microflowengine.MicroflowException: ${message}`,
    `\tat ${flow}${loop && `.nested.${loop} [0 of 3]`} (${type} : '${activity.caption || generated}')`,
    '',
    'Advanced stacktrace:',
    '\tat com.mendix.modules.microflowengine.MicroflowUtil.processException(MicroflowUtil.java:83)',
  ].join('\n');
}

/** For a seeded sample of each app's microflow activities: whether its trace leads to it, and to it alone. A twin is another activity with the very same trace. */
export function traceBack(folders: string[], perApp: number, quotesExpression: boolean) {
  return folders.flatMap((folder) => {
    const open = new AppLibrary().open(folder);
    const app = open.model;
    const flows = app.ofKind('microflow').filter(({ excluded, module }) => !excluded && !module?.builtIn);
    const all = flows.flatMap((flow) =>
      (app.contentNamed(flow.qualifiedName, 'microflow')?.steps ?? []).flatMap((step) =>
        step.kind === 'activity' && !step.disabled ? [{ flow, step }] : [],
      ),
    );
    const size = Math.min(perApp, all.length);
    const [sample = []] = fc.sample(fc.subarray(all, { minLength: size, maxLength: size }), { seed: 14, numRuns: 1 });
    return sample.map(({ flow, step }) => {
      const trace = traceOf(flow.qualifiedName, step, app, quotesExpression);
      const frames = explainLog(trace, open).errors.flatMap((error) => error.frames);
      const line = describe(app, flow).stepLines.get(step.id);
      const isFound = frames.some((frame) => frame.element === flow.qualifiedName && frame.line === line);
      const hasTwin = all.some(
        (other) =>
          other.flow === flow &&
          other.step !== step &&
          traceOf(flow.qualifiedName, other.step, app, quotesExpression) === trace,
      );
      return { trace, isFound, isAlone: isFound && frames.length === 1, hasTwin };
    });
  });
}
