import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { INTERACTIVE, type JsonService, ServiceError } from '../../../platform/json-service.ts';
import { type PineconeChoice, serviceUrl } from '../../../platform/services.ts';

const LONGEST_NAME = 45;
const START_UP = { timeoutMs: 120_000, lookEveryMs: 500 };
/** What an index's own host answers when it is asked to manage indexes. */
const NOT_THE_API = [404, 405, 501];

const description = z.object({
  dimension: z.number().nullish(),
  host: z.string(),
  status: z.object({ ready: z.boolean() }),
});

const hasStatus = (error: unknown, statuses: number[]): boolean =>
  error instanceof ServiceError && statuses.includes(error.status ?? 0);

/** The address of an index with this dimension, created if need be. No index is ever changed or deleted. */
export async function findIndex(
  service: JsonService,
  { url, index }: PineconeChoice,
  dimension: number,
): Promise<string> {
  if (new URL(url).hostname.includes('.svc.')) return checkedHost(service, url, dimension);
  const suffix = `-${dimension}`;
  const names = [index, index.slice(0, LONGEST_NAME - suffix.length) + suffix];
  for (const name of names) {
    const describe = (): Promise<z.output<typeof description>> =>
      service.call(`${url}/indexes/${name}`, undefined, description, INTERACTIVE);
    let found = await describe().catch((error) => (hasStatus(error, NOT_THE_API) ? undefined : Promise.reject(error)));
    if (!found && !(await create(service, url, name, dimension))) return checkedHost(service, url, dimension);
    found ??= await describe();
    if (found.dimension !== dimension) continue;
    for (const deadline = Date.now() + START_UP.timeoutMs; !found.status.ready; found = await describe()) {
      if (Date.now() > deadline) throw new ServiceError(`The Pinecone index ${name} is not ready yet.`);
      await sleep(START_UP.lookEveryMs);
    }
    return serviceUrl(found.host);
  }
  throw new ServiceError(
    `Neither of the Pinecone indexes ${names.join(' and ')} has ${dimension} dimensions. Set PINECONE_INDEX to a new name.`,
  );
}

/** False when the address is that of one index, and not of the API. */
async function create(service: JsonService, url: string, name: string, dimension: number): Promise<boolean> {
  const index = { name, dimension, metric: 'cosine', spec: { serverless: { cloud: 'aws', region: 'us-east-1' } } };
  try {
    await service.call(`${url}/indexes`, JSON.stringify(index), z.unknown(), INTERACTIVE);
  } catch (error) {
    if (hasStatus(error, NOT_THE_API)) return false;
    // Another replica was first.
    if (!hasStatus(error, [409])) throw error;
  }
  return true;
}

async function checkedHost(service: JsonService, url: string, wanted: number): Promise<string> {
  const stats = z.object({ dimension: z.number() });
  const { dimension } = await service.call(`${url}/describe_index_stats`, '{}', stats, INTERACTIVE);
  if (dimension === wanted) return url;
  throw new ServiceError(
    `The index at PINECONE_HOST has ${dimension} dimensions, and the model has ${wanted}. Unset PINECONE_HOST, and mxpert makes an index that fits.`,
  );
}
