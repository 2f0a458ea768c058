import { lastPart } from '../../../../platform/text.ts';
import type {
  Action,
  Aggregate,
  CallAction,
  Changes,
  GenerateDocument,
  ListOperation,
  Retrieve,
  Retry,
  ShowPage,
  WorkflowAction,
} from '../../../model/flows/actions.ts';
import type { Activity } from '../../../model/flows/flow.ts';
import { after, bracketed, commas, quoted, typeName, type Wording, words } from '../phrases.ts';
import { unknownText } from '../unknown.ts';
import { callText, expressionText, optionsText, sortingText, templateText, variableText } from '../values.ts';
import { integrationText } from './integration.ts';
import { boundsOf, COMMITS, keyedValuesText, memberText } from './parts.ts';

/** What an activity does, on one line, without its caption and without saying that it is disabled. */
export function activityText({ action, result }: Activity, wording: Wording): string {
  if (action.kind === 'unknown') return unknownText(action, wording);
  const type = action.kind === 'create variable' ? `: ${typeName(action.type)}` : '';
  return words(result && `$${result}${type} =`, actionText(action, wording));
}

function actionText(action: Exclude<Action, { kind: 'unknown' }>, wording: Wording): string {
  const variable = 'variable' in action ? variableText(action.variable) : '';
  const refresh = 'refresh' in action && action.refresh && 'refresh';
  switch (action.kind) {
    case 'retrieve':
      return retrieveText(action);
    case 'retrieve by association':
      return `retrieve ${variable}/${action.association}`;
    case 'create':
      return commas(words('create', action.entity, changesText(action)), COMMITS[action.commit], refresh);
    case 'change':
      return commas(words('change', variable, changesText(action)), COMMITS[action.commit], refresh);
    case 'commit':
      return commas(words('commit', variable, action.commit === 'without events' && action.commit), refresh);
    case 'delete':
    case 'rollback':
    case 'send external object':
    case 'delete external object':
      return commas(`${action.kind} ${variable}`, refresh);
    case 'cast':
    case 'show home page':
    case 'cancel synchronization':
      return action.kind;
    case 'create list':
      return `create list of ${action.entity}`;
    case 'change list': {
      const value = expressionText(action.value);
      return {
        add: `add ${value} to ${variable}`,
        remove: `remove ${value} from ${variable}`,
        clear: `clear ${variable}`,
        set: `replace ${variable} with ${value}`,
      }[action.operation];
    }
    case 'list operation':
      return listOperationText(action);
    case 'aggregate':
      return aggregateText(action);
    case 'create variable':
      return expressionText(action.value) || 'empty';
    case 'change variable':
      return `set ${variable} = ${expressionText(action.value)}`;
    case 'call microflow':
    case 'call nanoflow':
    case 'call java':
    case 'call javascript':
    case 'call app service':
    case 'call connector':
      return callActionText(action, wording);
    case 'show page':
      return showPageText(action, wording);
    case 'close page':
      return words('close page', bracketed(after('pages:', expressionText(action.pagesToClose))));
    case 'show message': {
      const message = templateText(action.message, wording);
      return commas(words('show', action.level, 'message', message), !action.blocking && 'not blocking');
    }
    case 'validation feedback': {
      const member = memberText(action);
      return words(
        'validation feedback on',
        variable + (member && `/${member}`),
        templateText(action.message, wording),
      );
    }
    case 'download':
      return commas(`download ${variable}`, action.showInBrowser && 'show in browser');
    case 'synchronize':
      return words('synchronize', action.scope, commas(...action.variables.map(variableText)));
    case 'synchronize to device':
      return words(action.kind, bracketed(variable));
    case 'clear from device':
      return `clear ${action.entity} from device`;
    case 'log':
      return commas(
        words('log', action.level, templateText(action.message, wording)),
        after('node', expressionText(action.logNode)),
        action.withStackTrace && 'with stack trace',
      );
    case 'raise counter':
    case 'increment counter':
    case 'set gauge':
      return words(
        action.kind,
        quoted(action.name),
        after('with', expressionText(action.value)),
        after('tagged', keyedValuesText(action.tags)),
        bracketed(quoted(action.description)),
      );
    case 'generate document':
      return generateDocumentText(action, wording);
    case 'workflow':
      return workflowText(action, wording);
    default:
      return integrationText(action, wording);
  }
}

function retrieveText({ entity, xpath, sorting, range }: Retrieve): string {
  const constraint = after('where', expressionText(xpath));
  return words('retrieve', range.first && 'first', entity, constraint, sortingText(sorting), ...boundsOf(range));
}

const OPERATORS = { set: '=', add: '+=', remove: '-=' };

function changesText({ changes }: Changes): string {
  const texts = changes.map((each) => `${memberText(each)} ${OPERATORS[each.operation]} ${expressionText(each.value)}`);
  return bracketed(texts.join(', '));
}

function listOperationText(action: ListOperation): string {
  const member = memberText(action);
  const operands = commas(
    variableText(action.variable),
    variableText(action.otherVariable),
    words(member && `${member} =`, expressionText(action.expression)),
    sortingText(action.sorting).replace('sort by ', ''),
    ...boundsOf(action.range),
  );
  return `${action.operation}(${operands})`;
}

function aggregateText({ operation, variable, attribute, expression, initialValue, resultType }: Aggregate): string {
  const operands = commas(
    variableText(variable),
    lastPart(attribute) || expressionText(expression),
    after('from', expressionText(initialValue)),
    after('as', typeName(resultType)),
  );
  return `${operation}(${operands})`;
}

function callActionText({ kind, call, queue }: CallAction, wording: Wording): string {
  const called = words(kind === 'call microflow' ? 'call' : kind, callText(call, wording));
  return commas(words(called, after('in queue', queue?.name)), queue?.retry && retryText(queue.retry));
}

function retryText({ times, interval, longestInterval, unit }: Retry): string {
  const growth = longestInterval !== undefined && `doubling up to ${longestInterval}`;
  return words(`retry ${times} times after ${interval} ${unit}`, growth);
}

function showPageText({ call, variable, title, pagesToClose }: ShowPage, wording: Wording): string {
  const page = callText(call, wording).replace(/\(\)$/, () => bracketed(variableText(variable)));
  return commas(
    `show page ${page}`,
    after('title', templateText(title, wording)),
    after('close pages:', expressionText(pagesToClose)),
  );
}

function generateDocumentText(action: GenerateDocument, wording: Wording): string {
  const { format, call, variable, language, languageVariable, margins } = action;
  return commas(
    `generate ${format} ${callText(call, wording)} into ${variableText(variable)}`,
    language !== 'current user' && `language: ${variableText(languageVariable) || language}`,
    after('margins in inches', keyedValuesText(margins)),
  );
}

/** These name their variable in brackets, since the words before a bracket identify a finding in users' baselines. */
const BRACKETED_SUBJECT = /^(lock workflow|unlock workflow|retrieve workflows)$/;

function workflowText(
  { operation, variable, workflow, target, reason, options }: WorkflowAction,
  wording: Wording,
): string {
  const subject = variableText(variable);
  const isBracketed = BRACKETED_SUBJECT.test(operation);
  return words(
    operation,
    !isBracketed && subject,
    bracketed(commas(isBracketed && subject, workflow, target, optionsText(options))),
    after('because', templateText(reason, wording)),
  );
}
