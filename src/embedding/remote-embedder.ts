import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { messageOf } from '../platform/errors.ts';
import { fingerprint } from '../platform/hash.ts';
import { BACKGROUND, INTERACTIVE, type RequestLimits, ServiceError } from '../platform/json-service.ts';
import { log } from '../platform/log.ts';
import type { ProviderChoice } from '../platform/services.ts';
import type { Settings } from '../platform/settings.ts';
import type { BulkEmbedder, Embedder, RemoteService } from './embedder.ts';
import { type ModelIdentity, Provider } from './provider.ts';

const CACHED_QUERIES = 500;
/** A provider that has failed is left alone this long, or as long as it asked, so that no question waits for it. */
const COOLDOWN_MS = { usual: 3000, withStandIn: 15_000, most: 10 * 60_000 };
const PROBE = 'Mendix';

const identity = z.object({ model: z.string(), dimensions: z.int().positive() });

/** The first provider decides the model. Another stands in for it only if it serves that same model. */
export class RemoteEmbedder implements Embedder, RemoteService {
  readonly remote: RemoteService = this;
  readonly #first: Provider;
  readonly #others: Provider[];
  readonly #memoryFile: string;
  readonly #queries = new LRUCache<string, Float32Array>({ max: CACHED_QUERIES });
  readonly #failures = new Map<Provider, { error: unknown; until: number }>();
  #identity: ModelIdentity | undefined;
  #inUse: Provider;
  /** The model is only remembered, and the deployment may have been changed since. */
  #isUnconfirmed: boolean;

  constructor(first: ProviderChoice, others: ProviderChoice[], settings: Pick<Settings, 'home' | 'offline'>) {
    this.#first = new Provider(first, settings);
    this.#others = others.map((choice) => new Provider(choice, settings));
    this.#inUse = this.#first;
    this.#memoryFile = join(settings.home, 'cache', `provider-${fingerprint(this.#first.address)}.json`);
    this.#identity = this.#recall() ?? this.#first.expected;
    this.#isUnconfirmed = this.#first.expected === undefined;
  }

  /** Empty until a reply has named it. It changes when a reply names another. */
  get model(): string {
    return this.#identity?.model ?? '';
  }

  get dimensions(): number {
    return this.#identity?.dimensions ?? 0;
  }

  get provider(): ProviderChoice['kind'] {
    return this.#inUse.kind;
  }

  get failure(): string | undefined {
    return this.#candidates().every((provider) => this.#failures.has(provider)) ? this.#faultOfFirst() : undefined;
  }

  get standIn(): string | undefined {
    if (this.#inUse === this.#first || this.failure) return undefined;
    return `${this.#inUse.name} stands in for ${this.#first.name}, with the same model. ${this.#faultOfFirst()}`;
  }

  isReady(): boolean {
    return this.#identity !== undefined;
  }

  /** Asks which model is served if that is not known, and whether it is back if it has failed. */
  async prepare(): Promise<void> {
    if (this.#isUnconfirmed || this.failure) await this.#request([PROBE], INTERACTIVE);
  }

  async embedQuery(text: string): Promise<Float32Array> {
    const vector = this.#queries.get(text) ?? (await this.embedQueries([text]))[0];
    if (!vector) throw new Error('The provider gave no vector.');
    this.#queries.set(text, vector);
    return vector;
  }

  embedQueries(texts: string[]): Promise<Float32Array[]> {
    return this.#embed(texts, INTERACTIVE);
  }

  openBulk(): BulkEmbedder {
    return {
      concurrency: 2,
      batchSize: 128,
      embed: (texts): Promise<Float32Array[]> => this.#embed(texts, BACKGROUND),
      close(): void {},
    };
  }

  close(): void {}

  async #embed(texts: string[], limits: RequestLimits): Promise<Float32Array[]> {
    const expected = this.model;
    const all: Float32Array[] = [];
    for (const input of Provider.requestsFor(texts)) {
      const { model, vectors } = await this.#request(input, limits);
      if (model !== expected)
        throw new ServiceError(`${this.#first.name} now serves ${model}, so the passages are being embedded again.`);
      all.push(...vectors);
    }
    return all;
  }

  async #request(input: string[], limits: RequestLimits): ReturnType<Provider['embed']> {
    for (const provider of this.#candidates()) {
      if (Date.now() < (this.#failures.get(provider)?.until ?? 0)) continue;
      try {
        const reply = await provider.embed(input, limits);
        if (provider === this.#first) this.#adopt(reply);
        else if (reply.model !== this.model) throw new ServiceError(`${provider.name} serves another model.`);
        this.#failures.delete(provider);
        this.#inUse = provider;
        this.#isUnconfirmed = false;
        return reply;
      } catch (error) {
        if (!this.#failures.has(provider)) log('warn', messageOf(error));
        const asked = (error instanceof ServiceError && error.retryAfterMs) || 0;
        const hasStandIn = provider === this.#first && this.#candidates().length > 1;
        const least = hasStandIn ? COOLDOWN_MS.withStandIn : COOLDOWN_MS.usual;
        this.#failures.set(provider, {
          error,
          until: Date.now() + Math.min(COOLDOWN_MS.most, Math.max(least, asked)),
        });
      }
    }
    throw new ServiceError(this.#faultOfFirst());
  }

  #candidates(): Provider[] {
    return [this.#first, ...this.#others.filter(({ expected }) => expected?.model === this.model)];
  }

  #faultOfFirst(): string {
    return messageOf(this.#failures.get(this.#first)?.error ?? '');
  }

  /** Remembered, so that the next process needs no call to know its vectors, and can use a stand-in at once. */
  #adopt({ model, dimensions }: ModelIdentity): void {
    if (model === this.model) return;
    this.#identity = { model, dimensions };
    this.#queries.clear();
    try {
      mkdirSync(dirname(this.#memoryFile), { recursive: true });
      writeFileSync(this.#memoryFile, JSON.stringify(this.#identity));
    } catch (error) {
      log('debug', `The provider's model was not noted: ${messageOf(error)}`);
    }
  }

  #recall(): ModelIdentity | undefined {
    try {
      return identity.parse(JSON.parse(readFileSync(this.#memoryFile, 'utf8')));
    } catch {
      return undefined;
    }
  }
}
