import { lastPart } from '../../../platform/text.ts';
import type { Body, ExternalActionCall, RestOperationCall } from '../../model/flows/integration.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { nameAmong } from '../pairs.ts';
import { decodeUnknown } from '../unknown.ts';
import { choiceOf, dataTypeOf, decodeArgument, decodeCall, firstString } from '../values.ts';
import { decodeBody, decodeHttpRequest, decodeResponse } from './http.ts';
import type { ActionDecoder } from './parts.ts';

const VALIDATION = { IsValidationRequired: false };

function restOperationCall(action: ModelNode, decoder: Decoder): RestOperationCall {
  return {
    kind: 'send REST request',
    call: decodeCall(action, 'Operation', decoder),
    query: action.children('QueryParameterMappings').map((mapping, _, all) => ({
      ...decodeArgument(mapping, decoder, all),
      included: choiceOf(mapping, 'Included') || 'yes',
    })),
    baseUrl: decoder.expression(action.child('BaseUrlParameterMapping'), 'Value'),
    variable: action.child('BodyVariable')?.string('VariableName') ?? '',
  };
}

function externalActionCall(action: ModelNode, decoder: Decoder): ExternalActionCall {
  const call = decodeCall(action, 'ConsumedODataService', decoder);
  const mappings = action.children('ParameterMappings');
  return {
    kind: 'call external action',
    call: { ...call, target: `${call.target}.${action.name}` },
    resultType: dataTypeOf(action),
    included: [
      ...includedPaths(action, ''),
      ...mappings.flatMap((mapping) => includedPaths(mapping, `${mapping.string('ParameterName')}/`)),
    ],
    additionalAttributes: mappings.flatMap((mapping) =>
      mapping.children('AdditionalAttributes').map((added) => {
        const name = added.name || added.string('Attribute');
        return { key: `${mapping.string('ParameterName')}/${name}`, value: decoder.expression(added, 'Value', name) };
      }),
    ),
  };
}

function includedPaths(holder: ModelNode, prefix: string): string[] {
  return holder.children('IncludedAssociations').flatMap((included) => {
    const path = prefix + included.string('Association');
    return [path, ...includedPaths(included, `${path}/`)];
  });
}

/** In the first versions of Mendix 7 an export names its mapping itself. */
function olderExportBody(action: ModelNode): Body {
  const mapping = firstString(action, ['MappingId', 'Mapping']);
  const variable = firstString(action, ['MappingVariableName', 'MappingArgumentVariableName']);
  return { kind: 'mapping', mapping, variable, options: {} };
}

export const INTEGRATION_ACTIONS: Record<string, ActionDecoder> = {
  RestCallAction: (action, decoder) => ({
    kind: 'call REST',
    method: action.child('HttpConfiguration')?.string('HttpMethod').toUpperCase() ?? '',
    http: decodeHttpRequest(action, decoder),
    body: decodeBody(action.child('RequestHandling'), decoder),
    response: decodeResponse(action.child('ResultHandling'), decoder),
    options: decoder.options(action, { ErrorResultHandlingType: 'HttpResponse' }),
  }),
  CallWebServiceAction: (action, decoder) => ({
    kind: 'call web service',
    service: action.string('ImportedService'),
    serviceName: action.string('ServiceName'),
    operation: action.string('OperationName'),
    http: decodeHttpRequest(action, decoder),
    header: decodeBody(action.child('RequestHeaderHandling'), decoder),
    body: decodeBody(action.child('RequestBodyHandling'), decoder),
    response: decodeResponse(action.child('NewResultHandling') ?? action.child('ResultHandling'), decoder),
    options: decoder.options(action, VALIDATION),
  }),
  RestOperationCallAction: restOperationCall,
  CallExternalAction: externalActionCall,
  SendExternalObject: (action) => ({
    kind: 'send external object',
    variable: action.string('VariableNameToBeSent'),
    refresh: action.flag('RefreshInClient'),
  }),
  DeleteExternalObject: (action) => ({
    kind: 'delete external object',
    variable: action.string('DeleteVariableName'),
    refresh: action.flag('RefreshInClient'),
  }),
  ExecuteDatabaseQueryAction: (action, decoder) => ({
    kind: 'query database',
    call: decodeCall(action, 'Query', decoder),
    sql: decoder.expression(action, 'DynamicQuery'),
    connection: action.children('ConnectionParameterMappings').map((mapping) => decodeArgument(mapping, decoder)),
  }),
  ImportXmlAction: (action, decoder) => ({
    kind: 'import',
    variable: action.string('XmlDocumentVariableName'),
    response: decodeResponse(action.child('ResultHandling'), decoder),
    options: decoder.options(action, VALIDATION),
  }),
  ExportXmlAction: (action, decoder) => ({
    kind: 'export',
    body: decodeBody(action.child('ResultHandling'), decoder) ?? olderExportBody(action),
    variable: action.child('OutputMethod')?.string('TargetDocumentVariableName') ?? '',
    options: decoder.options(action, VALIDATION),
  }),
  ImportExcelDataAction: (action) => ({
    kind: 'import Excel',
    variable: firstString(action, ['InputFileVariableName', 'FileVariableName']),
    template: action.string('Template'),
  }),
  ConnectorActionCallAction: (action, decoder) => {
    const field = 'ParameterValueExpression';
    const stored = action.children('ParameterMappings').map((mapping) => ({
      mapping,
      label: lastPart(mapping.string('JavaActionParameter')),
      expression: mapping.string(field),
    }));
    const given = stored.map((each) => {
      const name = nameAmong(each, () => stored);
      return { parameter: each.label, expression: decoder.expression(each.mapping, field, name) };
    });
    return {
      kind: 'call connector',
      call: { target: action.string('ConnectorAction'), arguments: given },
      queue: undefined,
    };
  },
  TransformJsonAction: (action) => ({
    kind: 'transform',
    variable: action.string('InputVariableName'),
    transformer: action.string('Transformation'),
  }),
  MLModelCallAction: (action, decoder) => {
    // The first versions of Mendix 9 with this action pass values one by one, later ones pass an object.
    const older = action.child('ModelCall');
    const values = (older?.children('ParameterMappings') ?? []).map((mapping) => {
      const parameter = mapping.string('ParameterName');
      return { parameter, expression: decoder.expression(mapping, 'InitialValue', parameter) };
    });
    const target = action.string('MlMappingDocument') || (older?.string('MlMappingDocument') ?? '');
    return { kind: 'call ML model', call: { target, arguments: values }, variable: action.string('InputVariableName') };
  },
  SendEmailAction: (action, decoder) => ({ kind: 'send email', settings: decodeUnknown(action, decoder) }),
};
