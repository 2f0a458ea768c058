import type { Element } from '../../../model/elements.ts';
import type {
  ConsumedAppService,
  ConsumedODataService,
  ConsumedRestOperation,
  ConsumedRestService,
  ConsumedWebService,
} from '../../../model/services/consumed.ts';
import type { Parameter } from '../../../model/values.ts';
import { httpText } from '../flows/integration.ts';
import {
  after,
  bracketed,
  commas,
  indent,
  linesOf,
  present,
  section,
  typeName,
  type Wording,
  words,
} from '../phrases.ts';
import { optionsText, parameterText, templateText } from '../values.ts';
import { mappingElementLines } from './mappings.ts';
import { serviceTitle, settingText } from './shared.ts';

const parametersText = (parameters: Parameter[]): string =>
  commas(...parameters.map((each) => parameterText(each, '')));

export function consumedRestLines({ baseUrl, baseUrlParameter, login, operations }: ConsumedRestService): string[] {
  const basic = login && words('basic', bracketed(commas(settingText(login.user), settingText(login.password))));
  return [
    words('base URL:', baseUrl, baseUrlParameter && `with (${parametersText([baseUrlParameter])})`),
    `authentication: ${basic ?? 'none'}`,
    ...operations.flatMap(restOperationLines),
  ];
}

function restOperationLines(operation: ConsumedRestOperation): string[] {
  const { name, parameters, method, path, bodyMapping, responseMapping, timeoutSeconds } = operation;
  const query = operation.query.map(({ name, usage }) => words(name, usage !== 'required' && `(${usage})`));
  const response = [optionsText(operation.response), ...(responseMapping ? mappingElementLines(responseMapping) : [])];
  const details = present([
    after('query:', commas(...query)),
    ...operation.headers.map((header) => `header ${header.name}: ${header.value}`),
    ...section('body:', bodyMapping ? mappingElementLines(bodyMapping) : linesOf(operation.body)),
    ...section('response:', present(response)),
    timeoutSeconds > 0 && `timeout ${timeoutSeconds} s`,
  ]);
  return [`${name}(${parametersText(parameters)}): ${method} ${path}`, ...indent(details)];
}

export function consumedODataText(document: Element<'consumed odata service'>, wording: Wording): string[] {
  const { app } = wording;
  const service: ConsumedODataService = app.contentOf(document);
  const entities = [...app.domain.entities.values()].flatMap(({ qualifiedName, source }) =>
    source?.kind === 'external' && source.service === document.qualifiedName
      ? words(qualifiedName, after('=', source.remoteName))
      : [],
  );
  const lines = present([
    commas(serviceTitle(service), service.odataVersion, optionsText(service.options)),
    after('at', templateText(service.http.url, wording)),
    after('contract:', service.metadataUrl),
    httpText(service.http),
    ...Object.entries(service.microflows).map(([purpose, microflow]) => `${purpose} by ${microflow}`),
    ...section('external entities', entities),
  ]);
  return [`${document.kind} ${document.qualifiedName}`, ...indent(lines)];
}

export function consumedWebServiceLines({ wsdlUrl, options, services }: ConsumedWebService): string[] {
  const ports = services.flatMap((port) => [
    commas(words('service', port.name, after('at', port.locationConstant || port.location)), optionsText(port.options)),
    ...indent(port.operations),
  ]);
  return present([after('WSDL:', wsdlUrl), optionsText(options), ...ports]);
}

export function consumedAppServiceLines({ locationConstant, options, actions }: ConsumedAppService): string[] {
  return present([
    after('location:', locationConstant),
    optionsText(options),
    ...actions.map(({ name, parameters, returns }) =>
      words(`${name}(${parametersText(parameters)})`, after('returns', typeName(returns))),
    ),
  ]);
}
