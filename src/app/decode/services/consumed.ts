import { inWords } from '../../../platform/text.ts';
import type { HttpRequest } from '../../model/flows/integration.ts';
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
import { decodeHttpRequest, decodeUrl } from '../flows/http.ts';
import { dataTypeOf, decodeParameter, decodeType } from '../values.ts';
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
  const microflows: Record<string, string> = {};
  for (const [field, value] of service.fields()) {
    const purpose = field.match(/^(.+)Microflow$/)?.[1];
    if (purpose && value && typeof value === 'string') microflows[inWords(purpose)] = value;
  }
  return {
    serviceName: decoder.prose(service, 'ServiceName'),
    version: decoder.prose(service, 'Version'),
    odataVersion: service.string('ODataVersion'),
    http: {
      ...decodeHttpRequest(service, decoder),
      url: decodeUrl(service.child('HttpConfiguration'), decoder),
      timeout: decoder.expression(service, 'TimeoutExpression') || undefined,
      proxy: proxyOf(service, decoder),
    },
    metadataUrl: decoder.prose(service, 'MetadataUrl'),
    microflows,
    options: decoder.options(service, { UseQuerySegment: false }),
  };
}

const PROXY_FIELDS = { host: 'ProxyHost', port: 'ProxyPort', user: 'ProxyUsername', password: 'ProxyPassword' };

function proxyOf(service: ModelNode, decoder: Decoder): HttpRequest['proxy'] {
  const choice = service.string('ProxyType');
  if (choice === 'NoProxy') return 'none';
  const settings = Object.entries(PROXY_FIELDS).flatMap(([key, field]) => {
    const setting = constantIn(service, field, decoder);
    return setting ? { key, value: 'constant' in setting ? `@${setting.constant}` : setting.literal } : [];
  });
  return choice === 'DefaultProxy' || (!choice && settings.length === 0) ? 'default' : settings;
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
