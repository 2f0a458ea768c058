import type { DataSet, DataTransformer } from '../../model/services/data.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { decodeUnknown } from '../unknown.ts';
import { decodeParameter, decodeType } from '../values.ts';

export function decodeDataSet(dataSet: ModelNode, decoder: Decoder): DataSet {
  const source = dataSet.child('Source');
  const access = dataSet.child('DataSetAccess')?.children('ModuleRoleAccessList') ?? [];
  return {
    parameters: dataSet.children('Parameters').map((parameter) => ({
      ...decodeParameter(parameter, decoder),
      isRange: parameter.flag('ParameterTypeIsRange'),
      constraints: parameter.children('Constraints').map((each) => decodeUnknown(each, decoder)),
    })),
    access: access.map((each) => ({ role: each.string('ModuleRole'), constraints: enabledConstraints(each, decoder) })),
    source: source && dataSetSource(source, decoder),
  };
}

function enabledConstraints(access: ModelNode, decoder: Decoder): DataSet['access'][number]['constraints'] {
  return access.children('ParameterAccessList').flatMap((parameter) =>
    parameter
      .children('ConstraintAccessList')
      .filter((each) => each.flag('Enabled'))
      .map((each) => ({
        parameter: parameter.string('ParameterName'),
        constraint: decoder.prose(each, 'ConstraintText'),
      })),
  );
}

function dataSetSource(source: ModelNode, decoder: Decoder): DataSet['source'] {
  if (source.has('Query')) return { kind: 'oql', oql: decoder.expression(source, 'Query') };
  if (!source.has('Columns')) return decodeUnknown(source, decoder);
  const columns = source.children('Columns').map((column) => {
    const parameter = decodeParameter(column, decoder);
    const type = column.child('ColumnType');
    return type ? { ...parameter, type: decodeType(type) } : parameter;
  });
  return { kind: 'java', columns };
}

export function decodeDataTransformer(transformer: ModelNode, decoder: Decoder): DataTransformer {
  const actions = transformer.children('Steps').map((step) => step.child('Action') ?? step);
  return {
    steps: actions.map((action) =>
      action.has('Jslt') ? { kind: 'jslt', jslt: decoder.prose(action, 'Jslt') } : decodeUnknown(action, decoder),
    ),
  };
}
