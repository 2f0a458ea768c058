import * as z from 'zod';
import { batchesOf } from '../platform/batches.ts';
import { JsonService, type RequestLimits, ServiceError } from '../platform/json-service.ts';
import type { ProviderChoice } from '../platform/services.ts';

/**
 * The limits are 8,192 tokens an input, and 2,048 inputs and 300,000 tokens a request. No token is shorter than a
 * byte, so counting bytes needs no tokenizer. A request stays far below its limit, to fit a small Azure quota.
 */
const INPUT_BYTES = 8000;
const INPUTS_PER_REQUEST = 2048;
const REQUEST_BYTES = { weight: 100_000, of: (text: string): number => Buffer.byteLength(text) };

const DIMENSIONS: Record<string, number> = {
  'text-embedding-3-small': 1536,
  'text-embedding-3-large': 3072,
  'text-embedding-ada-002': 1536,
};

const floats = z.union([
  z
    .string()
    .transform((base64) => Uint8Array.from(Buffer.from(base64, 'base64')).buffer)
    .refine(({ byteLength }) => byteLength % 4 === 0, { abort: true })
    .transform((bytes) => new Float32Array(bytes)),
  z.array(z.number()).transform((values) => Float32Array.from(values)),
]);
const reply = z.object({ model: z.string().min(1), data: z.array(z.object({ index: z.int(), embedding: floats })) });

export interface ModelIdentity {
  model: string;
  dimensions: number;
}

/** OpenAI's embeddings API, at OpenAI, at Azure, or wherever else it is served. */
export class Provider {
  readonly kind: ProviderChoice['kind'];
  readonly name: string;
  /** Tells one provider from another, without its key. */
  readonly address: string;
  /** What it will serve, where the settings say so. A deployment's name says nothing. */
  readonly expected: ModelIdentity | undefined;
  readonly #url: string;
  readonly #model: string;
  readonly #service: JsonService;

  constructor(choice: ProviderChoice, { offline }: { offline: boolean }) {
    const { kind, url, key } = choice;
    this.kind = kind;
    if (choice.kind === 'azure') {
      const [deployment, version] = [choice.deployment, choice.apiVersion].map(encodeURIComponent);
      this.name = 'Azure OpenAI';
      this.#model = choice.deployment;
      const path = version === 'v1' ? 'v1/embeddings' : `deployments/${deployment}/embeddings?api-version=${version}`;
      this.#url = `${url}/openai/${path}`;
    } else {
      const dimensions = DIMENSIONS[choice.model];
      this.name = 'OpenAI';
      this.#model = choice.model;
      this.#url = `${url}/embeddings`;
      this.expected = dimensions === undefined ? undefined : { model: choice.model, dimensions };
    }
    this.address = `${this.#url} ${this.#model}`;
    this.#service = new JsonService({
      name: this.name,
      key,
      keyVariable: kind === 'azure' ? 'AZURE_OPENAI_API_KEY' : 'OPENAI_API_KEY',
      headers: kind === 'azure' ? { 'api-key': key } : { authorization: `Bearer ${key}` },
      offline,
    });
  }

  /** The texts as requests that are within the limits. */
  static requestsFor(texts: string[]): string[][] {
    return batchesOf(texts.map(withinLimit), INPUTS_PER_REQUEST, REQUEST_BYTES);
  }

  /** Unit vectors in the order of the inputs, and the model that the reply names. */
  async embed(input: string[], limits: RequestLimits): Promise<ModelIdentity & { vectors: Float32Array[] }> {
    const body = JSON.stringify({ model: this.#model, input, encoding_format: 'base64' });
    const { model, data } = await this.#service
      .call(this.#url, body, reply, limits)
      .catch((error) => Promise.reject(this.#withFix(error)));
    const vectors = data.sort((a, b) => a.index - b.index).map(({ embedding }) => normalised(embedding));
    const dimensions = vectors[0]?.length ?? 0;
    const isSound = (vector: Float32Array, at: number): boolean =>
      data[at]?.index === at && vector.length === dimensions && vector.every(Number.isFinite);
    if (vectors.length !== input.length || dimensions === 0 || !vectors.every(isSound))
      throw new ServiceError(`${this.name} did not give one usable vector for each text.`);
    return { model: nameOfSpace(model, dimensions), dimensions, vectors };
  }

  /** A 404 does not say what was looked for, or which setting names it. */
  #withFix(error: unknown): unknown {
    if (!(error instanceof ServiceError) || error.status !== 404) return error;
    const fix =
      this.kind === 'azure'
        ? `mxpert asked for the deployment "${this.#model}": set AZURE_OPENAI_EMBEDDING_DEPLOYMENT to the name of yours, or check AZURE_OPENAI_ENDPOINT and AZURE_OPENAI_API_VERSION.`
        : `mxpert asked for the model "${this.#model}": check OPENAI_EMBEDDING_MODEL and OPENAI_BASE_URL.`;
    return new ServiceError(`${error.message} ${fix}`, error);
  }
}

/** An empty input is refused too. */
function withinLimit(text: string): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(INPUT_BYTES));
  return text.slice(0, read).toWellFormed().trim() || '.';
}

function normalised(vector: Float32Array): Float32Array {
  const length = Math.sqrt(vector.reduce((sum, value) => sum + value * value, 0));
  return vector.map((value) => value / length);
}

/** One model goes by several names, and one name may come in several lengths. */
function nameOfSpace(model: string, dimensions: number): string {
  const name = /^(ada|text-embedding-ada-002(-v2)?)$/.test(model) ? 'text-embedding-ada-002' : model;
  return DIMENSIONS[name] === dimensions ? name : `${name}@${dimensions}`;
}
