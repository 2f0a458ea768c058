// OData services in both directions, and the external entities that a consumed one supplies.
import { inWords } from '../../../platform/text.ts';
import { dataTypeOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { genericFields } from './generic.ts';
import { httpAccess, serviceAddress } from './http.ts';
import {
  after,
  bracketed,
  commas,
  comment,
  expression,
  indent,
  lastPart,
  present,
  quoted,
  rolesOf,
  section,
  typeName,
  type Wording,
  words,
} from './phrases.ts';
import { authentication } from './services.ts';

export function publishedODataService(service: ModelNode): string[] {
  const sets = service.children('EntitySets');
  // Older versions have one resource where newer ones have an entity type and the set that serves it.
  const older = service.children('Resources').flatMap((each) => resource(each, each.child('DataEntity') ?? each));
  const newer = service.children('EntityTypes').flatMap((type) => {
    const serving = sets.filter((set) => set.pointer('EntityTypePointer') === type.id);
    return (serving.length > 0 ? serving : [undefined]).flatMap((set) => resource(set, type));
  });
  return present([
    commas(
      words('service', quoted(service.string('ServiceName')), after('version', service.string('Version'))),
      after('at', service.string('Path').replace(/^\/?(?=.)/, '/')),
      service.string('ODataVersion'),
      service.flag('SupportsGraphQL') && 'GraphQL',
      after('namespace', service.string('Namespace')),
    ),
    ...[service.string('Summary'), service.string('Description')].flatMap(comment),
    authentication(service),
    rolesOf(service),
    ...older,
    ...newer,
    ...service.children('Microflows').map(publishedAction),
    ...service
      .children('Enumerations')
      .map((each) => `enumeration ${each.string('ExposedName')} = ${each.string('Enumeration')}`),
  ]);
}

function resource(set: ModelNode | undefined, type: ModelNode): string[] {
  const name = set?.string('ExposedName') || type.string('ExposedName');
  const heading = commas(
    `${set ? 'resource' : 'type'} ${name} = ${type.string('Entity')}`,
    ...(set ? capabilities(set) : []),
    set?.flag('UsePaging') && `pages of ${set.number('PageSize')}`,
  );
  return [heading, ...indent([...comment(type.string('Summary')), ...type.children('ChildMembers').map(member)])];
}

/** Each way to use a resource, with the field of its mode and the flag and microflow that older versions have instead. */
const CAPABILITIES = [
  ['read', 'ReadMode', 'Readable', 'QueryMicroflow'],
  ['insert', 'InsertMode', 'Insertable', 'InsertMicroflow'],
  ['update', 'UpdateMode', 'Updatable', 'UpdateMicroflow'],
  ['delete', 'DeleteMode', 'Deletable', 'DeleteMicroflow'],
] as const;

function capabilities(set: ModelNode): string[] {
  const ways = CAPABILITIES.map(([verb, modeField, flag, microflowField]) => {
    const mode = set.child(modeField);
    const allowed = mode ? !mode.shortType.endsWith('NotSupported') : set.flag(flag, verb === 'read');
    return allowed && words(verb, after('by', mode?.string('Microflow') || set.string(microflowField)));
  });
  return present([...ways, after('count by', set.string('CountMicroflow'))]);
}

function member(node: ModelNode): string {
  const association = node.string('Association');
  const source = association
    ? words(association, after('to', node.string('Entity')))
    : lastPart(node.string('Attribute')) || "the object's id";
  return commas(
    `${node.string('ExposedName')} = ${source}`,
    (node.flag('IsPartOfKey') || node.flag('IsKey')) && 'key',
    !association && !node.flag('Filterable', true) && 'not filterable',
    !association && !node.flag('Sortable', true) && 'not sortable',
  );
}

function publishedAction(action: ModelNode): string {
  const parameters = action
    .children('Parameters')
    .map((each) => words(each.string('ExposedName'), typeName(dataTypeOf(each))).replace(' ', ': '));
  return `action ${action.string('ExposedName')}(${commas(...parameters)}) -> ${action.string('Microflow')}`;
}

/** The contract itself is left out: it is long, and the external entities show the part of it that is in use. */
export function consumedODataService(service: ModelNode, wording: Wording): string[] {
  const { app } = wording;
  const isThis = (name: string | undefined): boolean => app.named(name ?? '').some(({ node }) => node.is(service));
  const entities = [...app.domain.entities.values()].flatMap(({ qualifiedName, node }) => {
    const source = node.child('Source');
    return source && isThis(source.string('SourceDocument'))
      ? words(qualifiedName, after('=', remoteName(source)))
      : [];
  });
  const microflows = service.fields().flatMap(([field, value]) => {
    const purpose = field.match(/^(.+)Microflow$/)?.[1];
    return purpose && typeof value === 'string' ? after(`${inWords(purpose)} by`, value) : [];
  });
  const http = service.child('HttpConfiguration');
  const proxy = ['ProxyHost', 'ProxyPort', 'ProxyUsername', 'ProxyPassword'];
  const others = service.fields().flatMap(([field]) => (proxy.includes(field) ? [] : field));
  return present([
    commas(
      words('service', quoted(service.string('ServiceName')), after('version', service.string('Version'))),
      service.string('ODataVersion'),
    ),
    after('at', serviceAddress(http, wording)),
    after('contract:', service.string('MetadataUrl')),
    httpAccess(http),
    after('timeout', expression(service.string('TimeoutExpression')).replace(/.$/, '$& s')),
    after('proxy', bracketed(genericFields(service, wording, others))),
    ...microflows,
    ...section('external entities', entities),
  ]);
}

const remoteName = (source: ModelNode): string =>
  source.string('EntitySet') || source.string('RemoteName') || source.string('EntityTypeName');
