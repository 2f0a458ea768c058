import type { ServiceContents } from '../../model/services/contents.ts';
import type { Decoders } from '../decoder.ts';
import { decodeBusinessEvents, decodeCustomDocument, decodeDatabaseConnection } from './connectors.ts';
import {
  decodeConsumedAppService,
  decodeConsumedOData,
  decodeConsumedRest,
  decodeConsumedWebService,
} from './consumed.ts';
import { decodeDataSet, decodeDataTransformer } from './data.ts';
import {
  decodeJsonElement,
  decodeMapping,
  decodeMessageDefinitions,
  decodeXmlSchema,
  messageRootOf,
} from './mappings.ts';
import { decodePublishedRest, decodePublishedWebService } from './published.ts';
import { decodePublishedOData } from './published-odata.ts';
import { decodeQueue, decodeScheduledEvent } from './scheduling.ts';
import { decodeWorkflow } from './workflows.ts';

export const SERVICE_DECODERS: Decoders<ServiceContents> = {
  'published rest service': decodePublishedRest,
  'published odata service': decodePublishedOData,
  'published web service': decodePublishedWebService,
  'published app service': decodePublishedWebService,
  'consumed rest service': decodeConsumedRest,
  'consumed odata service': decodeConsumedOData,
  'consumed web service': decodeConsumedWebService,
  'consumed app service': decodeConsumedAppService,
  'business event service': decodeBusinessEvents,
  'database connection': decodeDatabaseConnection,
  'custom document': decodeCustomDocument,
  'import mapping': decodeMapping,
  'export mapping': decodeMapping,
  'json structure': (root, decoder) => ({
    elements: root.children('Elements').map((each) => decodeJsonElement(each, decoder)),
  }),
  'xml schema': decodeXmlSchema,
  'message definitions': decodeMessageDefinitions,
  'message definition': (root, decoder) => ({ root: messageRootOf(root, decoder) }),
  workflow: decodeWorkflow,
  'scheduled event': decodeScheduledEvent,
  queue: decodeQueue,
  'data set': decodeDataSet,
  'data transformer': decodeDataTransformer,
  'view source': (root, decoder) => ({ oql: decoder.expression(root, 'Oql') }),
  'regular expression': (root, decoder) => ({ pattern: decoder.prose(root, 'Expression') }),
};
