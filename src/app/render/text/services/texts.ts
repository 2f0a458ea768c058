import type { ServiceContents } from '../../../model/services/contents.ts';
import { linesOf } from '../phrases.ts';
import { type ElementTexts, headed } from '../texts.ts';
import { businessEventLines, customDocumentLines, databaseConnectionLines } from './connectors.ts';
import { consumedAppServiceLines, consumedODataText, consumedRestLines, consumedWebServiceLines } from './consumed.ts';
import { dataSetLines, dataTransformerLines } from './data.ts';
import {
  jsonElementLines,
  mappingLines,
  messageDefinitionsLines,
  messageElementLines,
  xmlSchemaLines,
} from './mappings.ts';
import { publishedODataLines, publishedRestLines, publishedWebServiceLines } from './published.ts';
import { queueLines, scheduledEventLines } from './scheduling.ts';
import { workflowText } from './workflows.ts';

export const SERVICE_TEXTS: ElementTexts<keyof ServiceContents> = {
  'published rest service': headed(publishedRestLines),
  'published odata service': headed(publishedODataLines),
  'published web service': headed(publishedWebServiceLines),
  'published app service': headed(publishedWebServiceLines),
  'consumed rest service': headed(consumedRestLines),
  'consumed odata service': consumedODataText,
  'consumed web service': headed(consumedWebServiceLines),
  'consumed app service': headed(consumedAppServiceLines),
  'business event service': headed(businessEventLines),
  'database connection': headed(databaseConnectionLines),
  'custom document': headed(customDocumentLines),
  'import mapping': headed(mappingLines),
  'export mapping': headed(mappingLines),
  'json structure': headed(({ elements }) => elements.flatMap(jsonElementLines)),
  'xml schema': headed(xmlSchemaLines),
  'message definitions': headed(messageDefinitionsLines),
  'message definition': headed(({ root }) => messageElementLines(root)),
  workflow: workflowText,
  'scheduled event': headed(scheduledEventLines),
  queue: headed(queueLines),
  'data set': headed(dataSetLines),
  'data transformer': headed(dataTransformerLines),
  'view source': headed(({ oql }) => linesOf(oql)),
  'regular expression': headed(({ pattern }) => linesOf(pattern)),
};
