import type { BusinessEventService, CustomDocument, DatabaseConnection } from './connectors.ts';
import type { ConsumedAppService, ConsumedODataService, ConsumedRestService, ConsumedWebService } from './consumed.ts';
import type { DataSet, DataTransformer } from './data.ts';
import type { JsonStructure, Mapping, MessageDefinitions, MessageElement, XmlSchema } from './mappings.ts';
import type { PublishedODataService, PublishedRestService, PublishedWebService } from './published.ts';
import type { Queue, ScheduledEvent } from './scheduling.ts';
import type { Workflow } from './workflows.ts';

export interface ServiceContents {
  'published rest service': PublishedRestService;
  'published odata service': PublishedODataService;
  'published web service': PublishedWebService;
  'published app service': PublishedWebService;
  'consumed rest service': ConsumedRestService;
  'consumed odata service': ConsumedODataService;
  'consumed web service': ConsumedWebService;
  'consumed app service': ConsumedAppService;
  'business event service': BusinessEventService;
  'database connection': DatabaseConnection;
  'custom document': CustomDocument;
  'import mapping': Mapping;
  'export mapping': Mapping;
  'json structure': JsonStructure;
  'xml schema': XmlSchema;
  'message definitions': MessageDefinitions;
  'message definition': { root: MessageElement | undefined };
  workflow: Workflow;
  'scheduled event': ScheduledEvent;
  queue: Queue;
  'data set': DataSet;
  'data transformer': DataTransformer;
  'view source': { oql: string };
  'regular expression': { pattern: string };
}
