// What a step says on the canvas, in the short words that Studio Pro's users know. Its text form has the details.
import { inWords, lastPart } from '../../../../platform/text.ts';
import { CALLED_KINDS } from '../../../analysis/flows/variables.ts';
import type { Action, Changes } from '../../../model/flows/actions.ts';
import type { Activity, Edge, Step } from '../../../model/flows/flow.ts';
import { type DataType, translate } from '../../../model/values.ts';
import { after, bracketed, commas, words } from '../../text/phrases.ts';
import { expressionText } from '../../text/values.ts';
import type { Icon } from '../icons.ts';

/** Empty for a start, a merge and an end that returns nothing. */
export function captionOf(step: Step, language: string): string {
  switch (step.kind) {
    case 'activity':
      return step.caption.trim() || summaryOf(step, language)[1];
    case 'decision':
      return step.caption.trim() || (step.rule ? lastPart(step.rule.target) : expressionText(step.expression));
    case 'type decision':
      return step.caption.trim() || `Type of ${step.variable}`;
    case 'loop':
      if (!step.condition) return `For each ${step.iterator} in ${step.list}`;
      return `While ${step.caption.trim() || expressionText(step.condition)}`;
    case 'end':
      return expressionText(step.value);
    default:
      return step.kind === 'annotation' ? step.caption : '';
  }
}

export const caseCaption = ({ cases }: Edge): string => cases.map(lastPart).join(', ');

export const iconOf = (activity: Activity): Icon => summaryOf(activity, '')[0];

/** `List of Order`, without the module. */
export function typeCaption(type: DataType | undefined): string {
  return type ? words(type.isList && 'List of', lastPart(type.name)) : '';
}

/** The document or entity that a reader would open from a step. */
export function targetOf(step: Step): { name: string; kind: string } | undefined {
  if (step.kind === 'decision') return step.rule && { name: step.rule.target, kind: 'rule' };
  if (step.kind !== 'activity') return undefined;
  const { action } = step;
  if ('entity' in action) return { name: action.entity, kind: 'entity' };
  if (action.kind === 'workflow') return { name: action.workflow, kind: 'workflow' };
  const kinds: Partial<Record<Action['kind'], string>> = { ...CALLED_KINDS, 'show page': 'page' };
  const kind = kinds[action.kind];
  return kind && 'call' in action ? { name: action.call.target, kind } : undefined;
}

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const membersOf = ({ changes }: Changes): string =>
  bracketed(commas(...changes.map(({ attribute, association }) => lastPart(attribute || association))));

const LIST_CHANGES = { add: 'Add to', remove: 'Remove from', clear: 'Clear', set: 'Replace' };

function summaryOf({ action, result }: Activity, language: string): [Icon, string] {
  const does = capitalized(action.kind);
  const subject = 'variable' in action && action.variable ? `'${action.variable}'` : '';
  const called = 'call' in action ? lastPart(action.call.target) : '';
  switch (action.kind) {
    case 'retrieve':
      return ['database', words(does, !action.range.first && 'list of', lastPart(action.entity), 'from database')];
    case 'retrieve by association':
      return ['association', `Retrieve by ${lastPart(action.association)}`];
    case 'create':
      return ['create', words(does, lastPart(action.entity), membersOf(action))];
    case 'change':
      return ['change', words(does, subject, membersOf(action))];
    case 'commit':
    case 'delete':
    case 'rollback':
      return [action.kind, words(does, subject)];
    case 'cast':
      return ['cast', words(does, after('to', result))];
    case 'create list':
      return ['list', `Create list of ${lastPart(action.entity)}`];
    case 'change list':
      return ['list', `${LIST_CHANGES[action.operation]} list ${subject}`];
    case 'list operation':
      return ['filter', words(capitalized(action.operation), subject, after('by', lastPart(action.attribute)))];
    case 'aggregate':
      return [
        'sum',
        words(capitalized(action.operation), action.attribute && `${lastPart(action.attribute)} of`, subject),
      ];
    case 'create variable':
      return ['variable', words('Create', typeCaption(action.type), 'variable')];
    case 'change variable':
      return ['variable', words(does, subject)];
    case 'call microflow':
    case 'call nanoflow':
      return ['flow', called || does];
    case 'call java':
    case 'call javascript':
      return ['code', called || does];
    case 'show page':
      return ['page', words(does, called)];
    case 'show home page':
      return ['page', does];
    case 'close page':
      return ['close', does];
    case 'show message':
      return ['message', words(does, after('–', translate(action.message.text, language)))];
    case 'validation feedback':
      return ['warning', words(does, after('on', lastPart(action.attribute || action.association)))];
    case 'log':
      return ['document', words(`Log ${action.level}`, after('–', translate(action.message.text, language)))];
    case 'download':
    case 'generate document':
      return ['document', words(does, called || subject)];
    case 'synchronize':
    case 'synchronize to device':
    case 'cancel synchronization':
    case 'clear from device':
      return ['refresh', words(does, subject)];
    case 'raise counter':
    case 'increment counter':
    case 'set gauge':
      return ['gauge', words(does, action.name)];
    case 'workflow':
      return ['workflow', words(capitalized(action.operation), lastPart(action.workflow) || subject)];
    case 'call REST':
      return ['globe', words(does, bracketed(action.method))];
    case 'call web service':
      return ['globe', words(does, action.operation)];
    case 'import':
      return ['mapping', words('Import with mapping', lastPart(action.response.mapping?.target ?? ''))];
    case 'export':
      return [
        'mapping',
        words('Export with mapping', action.body?.kind === 'mapping' && lastPart(action.body.mapping)),
      ];
    case 'import Excel':
    case 'transform':
      return ['mapping', words(does, subject)];
    case 'query database':
      return ['database', words(does, called)];
    case 'send email':
      return ['mail', does];
    case 'unknown':
      return ['other', capitalized(inWords(action.type))];
    default:
      return ['globe', words(does, called || subject)];
  }
}
