import { lastPart } from '../../../../platform/text.ts';
import type {
  ODataAction,
  ODataResource,
  PublishedODataService,
  PublishedRestOperation,
  PublishedRestService,
  PublishedWebService,
  RestParameter,
  WebServiceOperation,
} from '../../../model/services/published.ts';
import { after, bracketed, commas, comment, indent, present, typeName, words } from '../phrases.ts';
import { optionsText, rolesText } from '../values.ts';
import { authenticationText, exposedLines, memberLines, serviceTitle } from './shared.ts';

export function publishedRestLines(service: PublishedRestService): string[] {
  return present([
    commas(serviceTitle(service), service.resources.length === 0 && after('at', service.path)),
    ...comment(service.documentation),
    `authentication: ${authenticationText(service.authentication)}`,
    rolesText(service.roles),
    after('CORS:', optionsText(service.cors)),
    after('every operation takes:', commas(...service.parameters.map(restParameterText))),
    ...parameterComments(service.parameters),
    ...service.resources.flatMap(({ name, documentation, operations }) => [
      ...comment(after(`${name}:`, documentation)),
      ...operations.flatMap(restOperationLines),
    ]),
  ]);
}

function restOperationLines(operation: PublishedRestOperation): string[] {
  const { method, path, microflow, parameters } = operation;
  const line = commas(
    `${method} ${path} -> ${microflow}${bracketed(commas(...parameters.map(restParameterText)))}`,
    after('import with', operation.importMapping),
    after('export with', operation.exportMapping),
    operation.deprecated && 'deprecated',
    optionsText(operation.options),
  );
  return [...comment(operation.documentation), line, ...indent(parameterComments(parameters))];
}

function restParameterText({ name, type, place, passedAs }: RestParameter): string {
  return words(`${name}: ${typeName(type) || 'unknown'} in ${place}`, passedAs !== name && after('as', passedAs));
}

function parameterComments(parameters: RestParameter[]): string[] {
  return parameters.flatMap(({ name, documentation }) => comment(after(`${name}:`, documentation)));
}

export function publishedODataLines(service: PublishedODataService): string[] {
  return present([
    commas(
      serviceTitle(service),
      after('at', service.path),
      service.odataVersion,
      service.supportsGraphQl && 'GraphQL',
      after('namespace', service.namespace),
      optionsText(service.options),
    ),
    ...comment(service.documentation),
    `authentication: ${authenticationText(service.authentication)}`,
    rolesText(service.roles),
    ...service.resources.flatMap(resourceLines),
    ...service.actions.flatMap(actionLines),
    ...service.enumerations.flatMap((enumeration) =>
      exposedLines(
        enumeration,
        `enumeration ${enumeration.exposedName} = ${enumeration.element}`,
        enumeration.values.flatMap((value) => exposedLines(value, `${value.exposedName} = ${lastPart(value.element)}`)),
      ),
    ),
  ]);
}

function resourceLines(resource: ODataResource): string[] {
  const line = commas(
    `${resource.isSet ? 'resource' : 'type'} ${resource.exposedName} = ${resource.element}`,
    ...resource.capabilities.map(({ verb, microflow }) => words(verb, after('by', microflow))),
    resource.pageSize !== undefined && `pages of ${resource.pageSize}`,
  );
  return exposedLines(resource, line, resource.members.flatMap(memberLines));
}

function actionLines(action: ODataAction): string[] {
  const line = `action ${action.exposedName}${signatureText(action)}`;
  const notes = action.parameters.flatMap((each) => comment(after(`${each.exposedName}:`, each.documentation)));
  return exposedLines(action, line, notes);
}

/** `(name: Type, …): Result -> Mod.Microflow`. */
function signatureText({ parameters, returns, element }: ODataAction | WebServiceOperation): string {
  const texts = parameters.map((parameter) => {
    const passedAs = lastPart(parameter.element);
    return words(
      `${parameter.exposedName || passedAs}: ${typeName(parameter.type) || 'unknown'}`,
      parameter.exposedName && parameter.exposedName !== passedAs && after('as', passedAs),
      bracketed(optionsText(parameter.options)),
    );
  });
  return `(${commas(...texts)})${after(':', typeName(returns))} -> ${element}`;
}

export function publishedWebServiceLines({ versions }: PublishedWebService): string[] {
  return versions.flatMap((version) => [
    ...comment(version.documentation),
    commas(
      `version ${version.number}`,
      after('namespace', version.namespace),
      `authentication: ${authenticationText(version.authentication)}`,
      after('header read with', version.headerMapping),
      optionsText(version.options),
    ),
    ...indent(version.operations.flatMap(webServiceOperationLines)),
  ]);
}

function webServiceOperationLines(operation: WebServiceOperation): string[] {
  const objects = [...operation.parameters.map(({ object }) => object), operation.result];
  const members = objects.flatMap((object) => (object ? memberLines(object) : []));
  return exposedLines(operation, `${operation.exposedName}${signatureText(operation)}`, members);
}
