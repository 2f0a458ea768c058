import { lastPart } from '../../../../platform/text.ts';
import type {
  BusinessEvent,
  BusinessEventService,
  CustomDocument,
  DatabaseConnection,
  DatabaseQuery,
  TableMapping,
} from '../../../model/services/connectors.ts';
import { after, bracketed, commas, comment, indent, linesOf, present, quoted, section, words } from '../phrases.ts';
import { optionsText, parameterText } from '../values.ts';
import { settingText } from './shared.ts';

export function businessEventLines({ definition, operations }: BusinessEventService): string[] {
  const defined = definition && [
    commas(`service ${quoted(definition.serviceName)}`, after('prefix', definition.prefix)),
    ...comment(definition.documentation),
    ...definition.channels.flatMap(({ documentation, events }) => [
      ...comment(documentation),
      ...events.flatMap(eventLines),
    ]),
  ];
  const implemented = operations.map(({ verb, event, entity, microflow }) =>
    words(verb, event, after('as', entity), after('->', microflow)),
  );
  return [...(defined ?? ['defined by an imported contract']), ...section('this app', implemented)];
}

function eventLines({ name, documentation, attributes, canPublish, canSubscribe }: BusinessEvent): string[] {
  const declared = attributes.map((each) =>
    words(`${each.name}: ${each.type || 'unknown'}`, bracketed(commas(...each.values))),
  );
  return [
    ...comment(documentation),
    commas(`event ${name}(${commas(...declared)})`, canPublish && 'can publish', canSubscribe && 'can subscribe'),
    ...indent(attributes.flatMap((each) => comment(after(`${each.name}:`, each.documentation)))),
  ];
}

export function databaseConnectionLines(connection: DatabaseConnection): string[] {
  return present([
    commas(
      connection.databaseType,
      after('at', settingText(connection.connectionString)),
      after('user', settingText(connection.user)),
      after('password', settingText(connection.password)),
    ),
    ...connection.properties.map(({ name, value }) => words('property', name, after('=', settingText(value)))),
    ...connection.queries.flatMap(queryLines),
  ]);
}

function queryLines({ name, sql, parameters, results }: DatabaseQuery): string[] {
  const declared = parameters.map((each) => words(parameterText(each, ''), bracketed(optionsText(each.options))));
  const cursors = parameters.flatMap((each) => (each.result ? `${each.name} ${resultText(each.result)}` : []));
  return [
    `query ${name}(${commas(...declared)})`,
    ...indent([...linesOf(sql), ...results.map(resultText), ...cursors]),
  ];
}

function resultText({ entity, columns }: TableMapping): string {
  const pairs = columns.map(({ attribute, column }) => `${lastPart(attribute)} = ${column}`);
  return words('into', entity, bracketed(commas(...pairs)));
}

export function customDocumentLines({ type, text }: CustomDocument): string[] {
  return present([after('type:', type), ...linesOf(text)]);
}
