import type {
  ClientAction,
  Confirmation,
  DataSource,
  EntitySource,
  FlowAction,
  Output,
  PageCall,
  WorkflowAction,
} from '../../../model/pages/actions.ts';
import { type Call, translate } from '../../../model/values.ts';
import { after, bracketed, commas, quoted, type Wording, words } from '../phrases.ts';
import { fieldsText, unknownText } from '../unknown.ts';
import {
  attributeText,
  callText,
  captionText,
  expressionText,
  optionsText,
  sortingText,
  templateText,
  variableText,
} from '../values.ts';

/** What a button, an event or a menu item does; empty for nothing. */
export function actionText(action: ClientAction | undefined, wording: Wording): string {
  if (!action) return '';
  if (action.kind === 'unknown') return unknownText(action, wording);
  return words(phraseOf(action, wording), bracketed(optionsText(action.options)));
}

function phraseOf(action: Exclude<ClientAction, { kind: 'unknown' }>, wording: Wording): string {
  switch (action.kind) {
    case 'call microflow':
    case 'call nanoflow':
      return flowActionText(action, wording);
    case 'show page': {
      const special = action.specializations.map(({ entity, page }) => `for ${entity} ${pageText(page, wording)}`);
      return words(
        pageText(action.page, wording),
        bracketed(commas(...special)),
        after('after closing', pagesText(action)),
      );
    }
    case 'create object':
      return words(
        'create',
        action.entity,
        after('and', pageText(action.page, wording)),
        after('after closing', pagesText(action)),
      );
    case 'save changes':
    case 'cancel changes':
    case 'delete object':
      return words(action.kind, variableText(action.variable), action.closesPage && 'and close page');
    case 'close page':
      return `close ${pagesText(action) || 'page'}`;
    case 'open link':
      return words('open', action.linkType, 'link', attributeText(action.attribute) || quoted(action.address));
    case 'call workflow':
    case 'complete user task':
    case 'show workflow admin page':
      return workflowActionText(action, wording);
    default:
      return action.kind;
  }
}

/** A call without its brackets if it has no arguments. */
export function shortCallText(call: Call, wording: Wording): string {
  return callText(call, wording).replace(/\(\)$/, '');
}

function flowActionText({ kind, call, outputs, confirmation, progressMessage }: FlowAction, wording: Wording): string {
  return words(
    kind === 'call microflow' ? 'call' : kind,
    shortCallText(call, wording),
    after('and set', outputs.map(outputText).join(' and ')),
    confirmationText(confirmation, wording),
    after('while showing', templateText(progressMessage, wording)),
  );
}

function outputText({ variable, attribute, expression, sourceAttribute }: Output): string {
  const target = attribute
    ? words(attributeText(attribute), after('of', variableText(variable)))
    : variableText(variable);
  const value = commas(
    expressionText(expression),
    sourceAttribute && `${attributeText(sourceAttribute)} of the result`,
  );
  return `${target} = ${value || 'the result'}`;
}

function workflowActionText(
  { kind, target, commits, closesPage, confirmation }: WorkflowAction,
  wording: Wording,
): string {
  return words(
    kind,
    kind === 'complete user task' && 'with',
    target,
    commits && 'and commit',
    closesPage && 'and close page',
    confirmationText(confirmation, wording),
  );
}

function confirmationText(confirmation: Confirmation | undefined, wording: Wording): string {
  if (!confirmation) return '';
  const { question, proceed, cancel } = confirmation;
  const areUsual = translate(proceed, 'en_US') === 'Proceed' && translate(cancel, 'en_US') === 'Cancel';
  const buttons = areUsual ? '' : commas(captionText(proceed, wording), captionText(cancel, wording));
  return words(after('after asking', templateText(question, wording)), bracketed(buttons));
}

function pageText(page: PageCall, wording: Wording): string {
  return after('show page', pageCallText(page, wording));
}

export function pageCallText(page: PageCall, wording: Wording): string {
  return page.target && words(shortCallText(page, wording), after('titled', templateText(page.title, wording)));
}

function pagesText({ pagesToClose }: { pagesToClose: string }): string {
  if (!pagesToClose) return '';
  if (pagesToClose === '1') return '1 page';
  return /^\d+$/.test(pagesToClose) ? `${pagesToClose} pages` : `(${expressionText(pagesToClose)}) pages`;
}

export function sourceText(source: DataSource | undefined, wording: Wording): string {
  if (!source) return '';
  switch (source.kind) {
    case 'unknown':
      return unknownText(source, wording);
    case 'microflow':
    case 'nanoflow':
      return words(source.kind, shortCallText(source.call, wording), bracketed(optionsText(source.options)));
    case 'selection':
      return `selection of ${source.name}`;
    case 'menu':
    case 'navigation':
      return words(source.kind, source.name);
    default:
      return entitySourceText(source, wording);
  }
}

function entitySourceText(source: EntitySource, wording: Wording): string {
  const { kind, entity, xpath, constraints } = source;
  const start = variableText(source.variable);
  const simpleConstraints = constraints.map((each) => `[${fieldsText(each, wording)}]`).join('');
  return words(
    kind === 'database' ? kind : !start && kind,
    start && entity.includes('/') ? `${start}/${entity}` : words(start && `${start}:`, entity),
    after('where', expressionText(xpath) || simpleConstraints),
    after('constrained by', source.constrainedBy.join(' and ')),
    sortingText(source.sorting),
    after('search on', commas(...source.searchAttributes.map(attributeText))),
    bracketed(optionsText(source.options)),
  );
}
