import { dataTypeOf } from '../../model/versions.ts';
import type { ModelNode } from '../../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import { httpAccess, keyedValues, serviceAddress } from './http.ts';
import {
  after,
  bracketed,
  call,
  callIn,
  commas,
  expression,
  type NodeWording,
  quoted,
  template,
  typeName,
  variable,
  type Wording,
  words,
} from './phrases.ts';

function httpSettings(action: ModelNode, wording: Wording): string {
  const timeout = expression(action.string('TimeOutExpression')) || String(action.number('TimeOut'));
  const proxy = action.child('ProxyConfiguration');
  return commas(
    httpAccess(action.child('HttpConfiguration')),
    action.flag('UseRequestTimeOut') ? `timeout ${timeout} s` : 'no timeout',
    proxy && `proxy (${genericFields(proxy, wording)})`,
  );
}

function request(handling: ModelNode | undefined, wording: Wording): string {
  switch (handling?.shortType) {
    case undefined:
      return '';
    case 'CustomRequestHandling':
      return template(handling.child('Template'), wording);
    case 'MappingRequestHandling':
      return `${handling.string('MappingId')}(${variable(handling, 'MappingVariableName')})`;
    case 'BinaryRequestHandling':
      return `binary ${expression(handling.string('Expression'))}`;
    case 'FormDataRequestHandling':
      return `form ${keyedValues(handling.children('Parts'))}`;
    case 'SimpleRequestHandling':
    case 'AdvancedRequestHandling':
      return soapArguments(handling);
    default:
      return handling ? generic(handling, wording) : '';
  }
}

function response(handling: ModelNode | undefined): string {
  const mapping = handling?.child('ImportMappingCall');
  if (!mapping) return handling ? typeName(dataTypeOf(handling)) : '';
  const range = mapping.child('Range');
  const options = commas(
    variable(mapping, 'ParameterVariableName'),
    range?.flag('SingleObject') && 'one object',
    after('limit', expression(range?.string('LimitExpression'))),
    { Yes: 'commit', YesWithoutEvents: 'commit without events' }[mapping.string('Commit')],
  );
  return words(mapping.string('ReturnValueMapping'), bracketed(options));
}

function location(action: ModelNode, wording: Wording): string {
  return serviceAddress(action.child('HttpConfiguration'), wording);
}

/** The arguments of a web service call. A mapping that is not ticked is not sent. */
function soapArguments(handling: ModelNode): string {
  const sent = handling.children('ParameterMappings').filter((mapping) => mapping.flag('IsChecked', true));
  const values = sent.map((mapping) => {
    const name = mapping.string('ParameterPath').split('|').at(-1) || mapping.string('ParameterName');
    const mapped = mapping.string('MappingId') || mapping.string('Mapping');
    const argument = expression(mapping.string('Argument'), name) || variable(mapping, 'MappingArgumentVariableName');
    return `${name} = ${mapped ? `${mapped}(${argument})` : argument || 'empty'}`;
  });
  return bracketed(commas(...values));
}

function metric(verb: string): NodeWording {
  return (action: ModelNode): string =>
    words(
      verb,
      quoted(action.name),
      after('with', expression(action.string('Value'))),
      after('tagged', keyedValues(action.children('Tags'))),
    );
}

export const INTEGRATION_ACTIONS: Record<string, NodeWording> = {
  RestCallAction: (action, wording) =>
    commas(
      words(
        'call REST',
        action.child('HttpConfiguration')?.string('HttpMethod').toUpperCase(),
        location(action, wording),
      ),
      after('body', request(action.child('RequestHandling'), wording)),
      after('response as', response(action.child('ResultHandling'))),
      httpSettings(action, wording),
    ),
  CallWebServiceAction: (action, wording) =>
    commas(
      words('call web service', action.string('ImportedService'), action.string('OperationName')),
      after('at', location(action, wording)),
      after('header', request(action.child('RequestHeaderHandling'), wording)),
      after('body', request(action.child('RequestBodyHandling'), wording)),
      after('response as', response(action.child('NewResultHandling') ?? action.child('ResultHandling'))),
      httpSettings(action, wording),
    ),
  RestOperationCallAction: (action, wording) => {
    const mappings = [...action.children('ParameterMappings'), ...action.children('QueryParameterMappings')];
    return commas(
      `send REST request ${call(action.string('Operation'), mappings, wording)}`,
      after('base URL', expression(action.child('BaseUrlParameterMapping')?.string('Value'))),
      after('body', variable(action.child('BodyVariable'), 'VariableName')),
    );
  },
  CallExternalAction: (action, wording) => {
    const target = `${action.string('ConsumedODataService')}.${action.name}`;
    return `call external action ${call(target, action.children('ParameterMappings'), wording)}`;
  },
  SendExternalObject: (action) => `send external object ${variable(action, 'VariableNameToBeSent')}`,
  DeleteExternalObject: (action) => `delete external object ${variable(action, 'DeleteVariableName')}`,
  ExecuteDatabaseQueryAction: (action, wording) => {
    const overrides = action.children('ConnectionParameterMappings');
    return commas(
      `query database ${callIn(action, 'Query', wording)}`,
      after('with SQL', expression(action.string('DynamicQuery'))),
      overrides.length > 0 && call('connection ', overrides, wording),
    );
  },
  CounterMeterAction: metric('raise counter'),
  IncrementCounterMeterAction: metric('increment counter'),
  GaugeMeterAction: metric('set gauge'),
  ImportXmlAction: (action) =>
    `import ${variable(action, 'XmlDocumentVariableName')} with ${response(action.child('ResultHandling'))}`,
  ExportXmlAction: (action, wording) =>
    words(
      'export with',
      request(action.child('ResultHandling'), wording),
      after('into', variable(action.child('OutputMethod'), 'TargetDocumentVariableName')),
    ),
  TransformJsonAction: (action) =>
    `transform ${variable(action, 'InputVariableName')} with ${action.string('Transformation')}`,
};
