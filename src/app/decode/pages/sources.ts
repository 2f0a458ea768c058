import type { DataSource, EntitySource, FlowSource } from '../../model/pages/actions.ts';
import type { EntityPath } from '../../model/values.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { decodeCall, decodeSorting, entityPathOf, firstString, pageVariableOf } from '../values.ts';
import { attributePathIn } from './actions.ts';

const SOURCE_DEFAULTS = { ForceFullObjects: false, ApplyContext: false, RemoveAllFromContext: false };

/** Undefined for a source whose flow is not chosen. */
export function decodeSource(node: ModelNode | undefined, decoder: Decoder): DataSource | undefined {
  if (!node) return undefined;
  const settings = node.child('MicroflowSettings') ?? node.child('DataSourceMicroflowSettings');
  if (settings) return flowSource('microflow', node, settings, decoder);
  if (node.has('Nanoflow')) return flowSource('nanoflow', node, node, decoder);
  if (node.has('ListenTarget')) return { kind: 'selection', name: node.string('ListenTarget') };
  if (node.has('Menu')) return { kind: 'menu', name: node.string('Menu') };
  if (node.shortType === 'NavigationSource') {
    return { kind: 'navigation', name: firstString(node, ['NavigationProfile', 'ProfileType', 'DeviceType']) };
  }
  if (/XPath|Database/.test(node.shortType)) return entitySource('database', node, decoder);
  const hasEntity = node.has('EntityRef') || node.has('EntityPath');
  return hasEntity ? entitySource('context', node, decoder) : decodeUnknown(node, decoder);
}

export function flowSource(
  kind: FlowSource['kind'],
  source: ModelNode,
  settings: ModelNode,
  decoder: Decoder,
): FlowSource | undefined {
  const call = decodeCall(settings, kind === 'microflow' ? 'Microflow' : 'Nanoflow', decoder);
  return call.target ? { kind, call, options: decoder.options(source, SOURCE_DEFAULTS) } : undefined;
}

function entitySource(kind: EntitySource['kind'], node: ModelNode, decoder: Decoder): EntitySource {
  const search = node.child('Search');
  const options = decoder.options(node, SOURCE_DEFAULTS);
  const removed = node.strings('RemoveFromContextIds');
  if (removed.length > 0) options['remove from context'] = removed.join(' and ');
  return {
    kind,
    entity: entityPathOf(node),
    variable: pageVariableOf(node.child('SourceVariable')) || pageVariableOf(node),
    xpath: decoder.expression(node, 'XPathConstraint'),
    constraints: node.children('DatabaseConstraints').map((each) => decodeUnknown(each, decoder)),
    constrainedBy: constrainedByOf(node),
    sorting: decodeSorting(node.child('SortBar')?.children('SortItems')),
    searchAttributes: search
      ? [...search.children('SearchRefs').map(attributePathIn), ...search.strings('SearchPaths')]
      : [],
    options,
  };
}

export function constrainedByOf(holder: ModelNode): EntityPath[] {
  const paths = holder.children('ConstrainedByRefs').map((reference) => {
    const steps = reference.children('Steps');
    return steps.flatMap((step) => [step.string('Association'), step.string('DestinationEntity')]).join('/');
  });
  return [...paths, ...holder.strings('ConstrainedBy')];
}
