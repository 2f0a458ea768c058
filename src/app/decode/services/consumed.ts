import { inWords } from '../../../platform/text.ts';
import type {
  ConsumedAppService,
  ConsumedODataService,
  ConsumedRestOperation,
  ConsumedRestService,
  ConsumedWebService,
} from '../../model/services/consumed.ts';
import type { MappingElement } from '../../model/services/mappings.ts';
import type { ModelNode } from '../../mpr/node.ts';
import type { Decoder } from '../decoder.ts';
import { dataTypeOf, decodeParameter, decodeTemplate, decodeType } from '../values.ts';
import { decodeMappingElement } from './mappings.ts';
import { constantIn, decodeSetting } from './shared.ts';

export function decodeConsumedRest(service: ModelNode, decoder: Decoder): ConsumedRestService {
  const scheme = service.child('AuthenticationScheme');
  const parameter = service.child('BaseUrlParameter');
  return {
    baseUrl: decoder.prose(service.child('BaseUrl'), 'Value'),
    baseUrlParameter: parameter && decodeParameter(parameter, decoder),
    login: scheme && {
      user: decodeSetting(scheme.child('Username'), 'user', decoder),
      password: decodeSetting(scheme.child('Password'), 'password', decoder),
    },
    operations: service.children('Operations').map((each) => restOperation(each, decoder)),
  };
}

function restOperation(operation: ModelNode, decoder: Decoder): ConsumedRestOperation {
  const method = operation.child('Method');
  const body = method?.child('Body');
  const response = operation.child('ResponseHandling');
  const mappingIn = (holder: ModelNode | undefined): MappingElement | undefined => {
    const root = holder?.child('RootMappingElement');
    return root && decodeMappingElement(root, decoder);
  };
  return {
    name: operation.name,
    method: method?.string('HttpMethod').toUpperCase() ?? '',
    path: decoder.prose(operation.child('Path'), 'Value'),
    parameters: operation.children('Parameters').map((each) => decodeParameter(each, decoder)),
    query: operation.children('QueryParameters').map((each) => ({ name: each.name, usage: usageOf(each) })),
    headers: operation
      .children('Headers')
      .map((header) => ({ name: header.name, value: decoder.value(header.child('Value'), 'Value', header.name) })),
    body: decoder.prose(body?.child('ValueTemplate') ?? body, 'Value'),
    bodyMapping: mappingIn(body),
    responseMapping: mappingIn(response),
    response: decoder.options(response, { StatusCode: 200, ContentType: 'application/json' }),
    timeoutSeconds: operation.number('Timeout'),
  };
}

function usageOf(parameter: ModelNode): 'required' | 'optional' | 'left out' {
  const usage = parameter.child('ParameterUsage');
  if (!usage?.shortType.startsWith('Optional')) return 'required';
  return usage.flag('Included') ? 'optional' : 'left out';
}

export function decodeConsumedOData(service: ModelNode, decoder: Decoder): ConsumedODataService {
  const http = service.child('HttpConfiguration');
  const template = http?.child('CustomLocationTemplate');
  const proxy: ConsumedODataService['proxy'] = {};
  for (const part of ['Host', 'Port', 'Username', 'Password']) {
    const setting = constantIn(service, `Proxy${part}`, decoder);
    if (setting) proxy[part.toLowerCase()] = setting;
  }
  const microflows: Record<string, string> = {};
  for (const [field, value] of service.fields()) {
    const purpose = field.match(/^(.+)Microflow$/)?.[1];
    if (purpose && value && typeof value === 'string') microflows[inWords(purpose)] = value;
  }
  return {
    serviceName: decoder.prose(service, 'ServiceName'),
    version: decoder.prose(service, 'Version'),
    odataVersion: service.string('ODataVersion'),
    location: template?.string('Text') ? decodeTemplate(template, decoder) : decoder.expression(http, 'CustomLocation'),
    metadataUrl: decoder.prose(service, 'MetadataUrl'),
    headers: (http?.children('HttpHeaderEntries') ?? []).map((header) => ({
      name: header.string('Key'),
      value: decoder.expression(header, 'Value', header.string('Key')),
    })),
    login: http?.flag('UseHttpAuthentication')
      ? {
          user: decoder.expression(http, 'HttpAuthenticationUserName'),
          password: decoder.expression(http, 'HttpAuthenticationPassword', 'password'),
        }
      : undefined,
    timeout: decoder.expression(service, 'TimeoutExpression'),
    proxy,
    microflows,
    options: decoder.options(service, { ProxyType: 'DefaultProxy', UseQuerySegment: false }),
  };
}

export function decodeConsumedWebService(service: ModelNode, decoder: Decoder): ConsumedWebService {
  return {
    wsdlUrl: decoder.prose(service, 'WsdlUrl'),
    options: decoder.options(service, { UseMtom: false }),
    services: (service.child('Description')?.children('Services') ?? []).map((port) => ({
      name: port.name,
      location: decoder.prose(port, 'Location'),
      locationConstant: port.string('LocationConstant'),
      options: decoder.options(port, { SoapVersion: 'Soap11', UsingAddressing: false }),
      operations: port.children('Operations').map(({ name }) => name),
    })),
  };
}

export function decodeConsumedAppService(service: ModelNode, decoder: Decoder): ConsumedAppService {
  return {
    locationConstant: service.string('LocationConstant'),
    options: {
      ...decoder.options(service, { AppServiceLocation: 'Constant' }),
      ...(service.flag('UseTimeOut') && { timeout: `${service.number('TimeOut')} s` }),
    },
    actions: service.children('Actions').map((action) => {
      const returns = action.child('ActionReturnType');
      return {
        name: action.name,
        parameters: action
          .children('Parameters')
          .map((each) => ({ ...decodeParameter(each, decoder), required: !each.flag('CanBeEmpty') })),
        returns: returns ? decodeType(returns) : dataTypeOf(action),
      };
    }),
  };
}
