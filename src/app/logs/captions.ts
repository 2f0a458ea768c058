// What the runtime calls a step: the name of its type, and the caption that Studio Pro makes up for it.

import { lastPart } from '../../platform/text.ts';
import type { App } from '../model/app.ts';
import type { Action, Changes } from '../model/flows/actions.ts';
import type { Activity, Step } from '../model/flows/flow.ts';

type StepKind = Action['kind'] | Exclude<Step['kind'], 'activity'>;

export const kindOf = (step: Step): StepKind => (step.kind === 'activity' ? step.action.kind : step.kind);

/** The runtime's names, the stored ones and those of the toolbox, as `typeKey` spells them. */
const TYPE_NAMES: Partial<Record<StepKind, string>> = {
  retrieve: 'retrieve retrievebyxpath retrievexpath retrieveobject retrieveobjects aggregateusingdatabase',
  'retrieve by association': 'retrieve retrievebypath retrievebyassociation retrieveobject retrieveobjects',
  create: 'create createandchange createchange createobject',
  change: 'change changeobject',
  commit: 'commit commitobject commitobjects',
  delete: 'delete deleteobject deleteobjects',
  rollback: 'rollback rollbackobject',
  cast: 'cast castobject',
  'list operation': 'listoperation listoperations',
  aggregate: 'aggregate aggregatelist aggregateusingdatabase retrievebyxpathaggregate',
  'create list': 'createlist',
  'change list': 'changelist',
  'create variable': 'createvariable createorchangevariable',
  'change variable': 'changevariable createorchangevariable',
  'call microflow': 'submicroflow microflowcall callmicroflow',
  'call nanoflow': 'nanoflowcall callnanoflow',
  'call java': 'java javacall calljava',
  'call javascript': 'javascript javascriptcall calljavascript',
  'call REST': 'callrest restcall callrestservice',
  'call web service': 'callwebservice webservicecall',
  'send REST request': 'sendrestrequest restoperationcall',
  'call external action': 'callexternal',
  'query database': 'executedatabasequery queryexternaldatabase',
  import: 'import importxml importjson importwithmapping',
  export: 'export exportxml exportjson exportwithmapping',
  'generate document': 'generatedocument documentexport',
  'show page': 'showpage showform openpage openform',
  'show home page': 'showhomepage',
  'close page': 'closepage closeform',
  'show message': 'showmessage textmessage',
  'validation feedback': 'validationfeedback showvalidationmessage',
  download: 'download downloadfile',
  synchronize: 'synchronize',
  log: 'log logmessage',
  decision: 'gateway decision exclusivesplit',
  'type decision': 'gateway inheritancegateway inheritancesplit objecttypedecision',
  loop: 'loop listloop whileloop loopedactivity nestedloopedmicroflow',
  start: 'start startevent',
  end: 'end endevent',
  'raise error': 'error errorend errorevent',
  break: 'break breakevent',
  continue: 'continue continueevent',
};

const typeKey = (type: string): string => type.toLowerCase().replace(/action|[^a-z]/g, '');

/** None for a name that is new to mxpert. */
export function kindsOfType(type: string): string[] {
  const key = typeKey(type);
  return Object.entries(TYPE_NAMES).flatMap(([kind, names]) => (names.split(' ').includes(key) ? [kind] : []));
}

export interface GeneratedCaption {
  /** As today's Studio Pro words it. Case and punctuation are not compared. */
  text: string;
  /** The further names and words that the caption may have in another version. */
  alsoNames: string[];
}

const caption = (text: string, ...alsoNames: string[]): GeneratedCaption => ({ text, alsoNames });

/** The caption of a step for which no developer wrote one. */
export function generatedCaption(step: Step, app: App): GeneratedCaption {
  switch (step.kind) {
    case 'activity': {
      const { text, alsoNames } = activityCaption(step, app);
      return caption(text, ...alsoNames, step.result, 'variable' in step.action ? step.action.variable : '');
    }
    case 'decision':
      return caption('', step.rule?.target ?? '');
    case 'type decision':
      return caption('', step.variable);
    case 'loop':
      return caption('', 'loop iterate for each while', step.list, step.iterator, step.condition);
    case 'end':
      return caption('', 'end return', step.value);
    default:
      return caption('', step.kind);
  }
}

function activityCaption({ action, result }: Activity, app: App): GeneratedCaption {
  switch (action.kind) {
    case 'retrieve':
      return caption(
        `Retrieve ${action.range.first ? '' : 'list of '}${lastPart(action.entity)} from database`,
        action.entity,
        'first',
      );
    case 'retrieve by association': {
      const ends = app.domain.associations.get(action.association);
      const text = `Retrieve by ${lastPart(action.association)}`;
      return caption(text, action.association, ends?.from ?? '', ends?.to ?? '', 'association over via');
    }
    case 'create':
      return caption(`Create ${lastPart(action.entity)} ${membersOf(action)}`, action.entity);
    case 'change':
      return caption(`Change '${action.variable}' ${membersOf(action)}`);
    case 'commit':
    case 'delete':
    case 'rollback':
      return caption(`${action.kind} '${action.variable}'`);
    case 'cast':
      return caption(`Cast to ${result}`, ...app.domain.entities.keys());
    case 'list operation': {
      const member = lastPart(action.attribute || action.association);
      const by = member || (action.expression && 'expression');
      const sortedBy = action.sorting.map(({ attribute }) => attribute);
      return caption(`${action.operation} ${by && `by ${by}`}`, 'operation', action.otherVariable, ...sortedBy);
    }
    case 'aggregate':
      return caption(`${action.operation} '${action.variable}'`, 'aggregate expression', action.attribute);
    case 'create list':
      return caption(`Create list of ${lastPart(action.entity)}`, action.entity);
    case 'change list':
      return caption(`${LIST_CHANGES[action.operation]} list ${action.variable}`, 'change', action.value);
    case 'create variable': {
      const type = action.type?.name ?? '';
      return caption(`Create ${TYPE_CAPTIONS[type] ?? (type.includes('.') ? 'Enumeration' : type)} variable`, type);
    }
    case 'change variable':
      return caption(`Change variable ${action.variable}`);
    case 'call microflow':
    case 'call nanoflow':
    case 'call java':
    case 'call javascript':
    case 'call app service':
    case 'call connector':
      return calleeCaption(action.call.target, action.kind, app);
    case 'show page':
      return caption(`Show '${lastPart(action.call.target)}'`, 'page form open', action.call.target);
    case 'close page':
      return caption('Close page', 'form pages', action.pagesToClose);
    case 'show message':
      return caption('Show message', action.level, ...Object.values(action.message.text));
    case 'validation feedback': {
      const member = lastPart(action.attribute || action.association);
      return caption(`Show validation message on member '${member}' of ${action.variable}`, 'feedback');
    }
    case 'download':
      return caption(`Download file ${action.variable}`);
    case 'log':
      return caption(`Log message (${action.level})`, ...Object.values(action.message.text));
    case 'call REST':
      return caption(`Call REST (${action.method})`, 'service');
    case 'call web service':
      return caption(`Call web service '${action.operation}'`, action.service, action.serviceName);
    case 'import':
      return caption('Import with mapping', 'JSON XML', action.response.mapping?.target ?? '');
    case 'export':
      return caption('Export with mapping', 'JSON XML', action.body?.kind === 'mapping' ? action.body.mapping : '');
    case 'generate document':
      return caption(
        `Generate ${action.format} (.${action.format}) document using template '${lastPart(action.call.target)}'`,
        'Word 2003 2007 doc docx rich text format',
      );
    case 'workflow':
      return caption(action.operation, action.workflow, action.target);
    case 'raise counter':
    case 'increment counter':
    case 'set gauge':
      return caption(action.kind, action.name);
    case 'query database':
      return caption('Query external database', action.call.target);
    case 'unknown':
      return caption(action.type);
    default:
      return caption(action.kind, 'call' in action ? action.call.target : '');
  }
}

const LIST_CHANGES = { set: 'Replace', add: 'Add to', remove: 'Remove from', clear: 'Clear' };
const TYPE_CAPTIONS: Record<string, string> = { Integer: 'Integer/Long', DateTime: 'Date and time' };

function membersOf({ changes }: Changes): string {
  return `(${changes.map(({ attribute, association }) => lastPart(attribute || association)).join(', ')})`;
}

/** A flow or action that is offered in the toolbox goes by the caption that it has there. */
function calleeCaption(target: string, kind: string, app: App): GeneratedCaption {
  const callee =
    app.contentNamed(target, 'java action') ??
    app.contentNamed(target, 'javascript action') ??
    app.contentNamed(target, 'microflow');
  return caption(callee?.toolbox?.caption || lastPart(target), target, kind, 'action');
}
