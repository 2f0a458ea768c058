import { entityPathOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import {
  after,
  attributePath,
  bracketed,
  callIn,
  choice,
  commas,
  expression,
  type NodeWording,
  own,
  pageVariable,
  quoted,
  sorting,
  template,
  type Wording,
  words,
} from './phrases.ts';

function flowCall(lead: string, field: string, settings: ModelNode | undefined, wording: Wording): string {
  if (!settings?.string(field)) return '';
  const question = template(settings.child('ConfirmationInfo')?.child('Question'), wording);
  return words(lead, callIn(settings, field, wording).replace(/\(\)$/, ''), after('after asking', question));
}

function showPage(settings: ModelNode | undefined, wording: Wording): string {
  return settings?.string('Form') ? `show page ${callIn(settings, 'Form', wording).replace(/\(\)$/, '')}` : '';
}

function closing(verb: string): NodeWording {
  return (action: ModelNode): string => words(verb, action.flag('ClosePage') && 'and close page');
}

export function openLink(holder: ModelNode): string {
  const address = holder.child('Address');
  const target = address?.flag('IsDynamic') ? attributePath(address) : quoted(address?.string('Value') ?? '');
  return words('open', choice(holder, 'LinkType'), 'link', target);
}

function onWorkflow(phrase: string, action: ModelNode): string {
  return words(phrase, action.flag('Commit') && 'and commit', action.flag('ClosePage') && 'and close page');
}

const ACTIONS: Record<string, NodeWording> = {
  NoAction: () => '',
  MicroflowSettings: (settings, wording) => flowCall('call', 'Microflow', settings, wording),
  MicroflowAction: (action, wording) => flowCall('call', 'Microflow', action.child('MicroflowSettings'), wording),
  CallNanoflowClientAction: (action, wording) => flowCall('call nanoflow', 'Nanoflow', action, wording),
  FormSettings: showPage,
  FormAction: (action, wording) => {
    const special = action.children('PagesForSpecializations').map((each) => {
      return `for ${each.string('Entity')} ${showPage(each.child('FormSettings'), wording)}`;
    });
    return words(showPage(action.child('FormSettings'), wording), bracketed(commas(...special)));
  },
  CreateObjectClientAction: (action, wording) =>
    words('create', entityPathOf(action), after('and', showPage(action.child('PageSettings'), wording))),
  SaveChangesClientAction: closing('save changes'),
  CancelChangesClientAction: closing('cancel changes'),
  DeleteClientAction: closing('delete object'),
  ClosePageClientAction: () => 'close page',
  SignOutClientAction: () => 'sign out',
  SyncClientAction: () => 'synchronize',
  OpenUserTaskClientAction: () => 'show user task page',
  CancelSynchronizationClientAction: () => 'cancel synchronization',
  OpenWorkflowClientAction: (action) => words('show workflow admin page', action.string('DefaultPage')),
  CallWorkflowClientAction: (action) => onWorkflow(`call workflow ${action.string('Workflow')}`, action),
  SetTaskOutcomeClientAction: (action) =>
    onWorkflow(`complete user task with ${action.string('OutcomeValue') || action.string('Outcome')}`, action),
  OpenLinkClientAction: openLink,
};

/** What a button, an event or a menu item does; empty for nothing. */
export function wordClientAction(action: ModelNode | undefined, wording: Wording): string {
  return action ? (own(ACTIONS, action.shortType) ?? generic)(action, wording) : '';
}

export function isClientAction({ shortType }: ModelNode): boolean {
  return shortType.endsWith('Action') || own(ACTIONS, shortType) !== undefined;
}

export function wordDataSource(source: ModelNode | undefined, wording: Wording): string {
  if (!source) return '';
  const microflow = source.child('MicroflowSettings') ?? source.child('DataSourceMicroflowSettings');
  if (microflow) return flowCall('microflow', 'Microflow', microflow, wording);
  if (source.has('Nanoflow')) return flowCall('nanoflow', 'Nanoflow', source, wording);
  if (source.has('ListenTarget')) return `selection of ${source.string('ListenTarget')}`;
  if (source.has('Menu')) return `menu ${source.string('Menu')}`;
  if (source.shortType === 'NavigationSource') return words('navigation', source.string('NavigationProfile'));
  const fromDatabase = /XPath|Database/.test(source.shortType);
  const path = entityPathOf(source);
  if (!fromDatabase && !source.has('EntityRef') && !source.has('EntityPath')) return generic(source, wording);
  const start = pageVariable(source.child('SourceVariable')) || source.string('PageParameter').replace(/^(?=.)/, '$');
  const constraints = source.children('DatabaseConstraints').map((each) => `[${genericFields(each, wording)}]`);
  const search = source.child('Search');
  const searched = (search?.children('SearchRefs') ?? []).map((each) => each.string('Attribute'));
  return words(
    fromDatabase ? 'database' : !start && 'context',
    start && path.includes('/') ? `${start}/${path}` : words(start && `${start}:`, path),
    after('where', expression(source.string('XPathConstraint')) || constraints.join('')),
    sorting(source.child('SortBar')?.children('SortItems')),
    after('search on', commas(...searched, ...(search?.strings('SearchPaths') ?? []))),
  );
}
