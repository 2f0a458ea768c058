import { dataTypeOf } from '../model/versions.ts';
import type { ModelNode } from '../mpr/node.ts';
import { generic, genericFields } from './generic.ts';
import {
  after,
  bracketed,
  call,
  commas,
  expression,
  type NodeWording,
  template,
  typeName,
  variable,
  type Wording,
  words,
} from './phrases.ts';

function httpSettings(action: ModelNode, wording: Wording): string {
  const http = action.child('HttpConfiguration');
  const headers = (http?.children('HttpHeaderEntries') ?? []).map(
    (header) => `${header.string('Key')} = ${expression(header.string('Value'), header.string('Key'))}`,
  );
  const login =
    http?.flag('UseHttpAuthentication') &&
    commas(
      expression(http.string('HttpAuthenticationUserName')),
      expression(http.string('HttpAuthenticationPassword'), 'password'),
    );
  const timeout = expression(action.string('TimeOutExpression')) || String(action.number('TimeOut'));
  const proxy = action.child('ProxyConfiguration');
  return commas(
    after('headers', bracketed(commas(...headers))),
    login && `basic authentication (${login})`,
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
  const http = action.child('HttpConfiguration');
  return template(http?.child('CustomLocationTemplate'), wording) || expression(http?.string('CustomLocation'));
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
