import type { Declared } from './declared-settings.ts';
import { messageOf, UserError } from './errors.ts';
import { log } from './log.ts';
import { isLoopback } from './network.ts';

export interface Account {
  /** Without a slash at the end. */
  url: string;
  key: string;
}

/** `keyVariable` is the one of five that held the key. */
export type SupabaseChoice = Account & { kind: 'supabase'; keyVariable: string };
export type StoreChoice = { kind: 'sqlite' } | { kind: 'postgres'; url: string } | SupabaseChoice;
export type PineconeChoice = Account & { index: string };
export type ProviderChoice = Account &
  ({ kind: 'openai'; model: string } | { kind: 'azure'; deployment: string; apiVersion: string });

/** The outside services that the settings switch on, each with all that it needs. */
export interface Services {
  store: StoreChoice;
  pinecone: PineconeChoice | undefined;
  /** In order of preference. Empty for the local model, and for none. */
  providers: ProviderChoice[];
}

/** The same at both providers, so that one can stand in for the other. */
const DEFAULT_MODEL = 'text-embedding-3-small';

/** No message repeats a value, since any of them may hold a secret. */
export function chooseServices(settings: Declared): Services {
  return { store: chooseStore(settings), pinecone: choosePinecone(settings), providers: chooseProviders(settings) };
}

function chooseStore({ store, databaseUrl, supabaseUrl, ...keys }: Declared): StoreChoice {
  if (store === 'postgres' || (store === 'auto' && databaseUrl)) {
    if (databaseUrl && /^postgres(ql)?:\/\//.test(databaseUrl)) return { kind: 'postgres', url: databaseUrl };
    throw new UserError(
      'The Postgres store needs DATABASE_URL, as postgres://USER:PASSWORD@HOST:PORT/DATABASE. Set it, or unset MXPERT_STORE.',
    );
  }
  if (store === 'supabase' || (store === 'auto' && supabaseUrl)) {
    const [keyVariable, key] = Object.entries({
      SUPABASE_SECRET_KEY: keys.supabaseSecretKey,
      SUPABASE_SERVICE_KEY: keys.supabaseServiceKey,
      SUPABASE_KEY: keys.supabaseKey,
      SUPABASE_PUBLISHABLE_KEY: keys.supabasePublishableKey,
      SUPABASE_ANON_KEY: keys.supabaseAnonKey,
    }).find(([, value]) => value) ?? ['SUPABASE_KEY (or SUPABASE_SECRET_KEY, or SUPABASE_PUBLISHABLE_KEY)'];
    return {
      kind: 'supabase',
      url: address(supabaseUrl, 'SUPABASE_URL').replace(/\/rest\/v1$/, ''),
      key: secret(key, keyVariable),
      keyVariable,
    };
  }
  return { kind: 'sqlite' };
}

function choosePinecone({ vectors, pineconeKey, pineconeIndex, pineconeHost }: Declared): PineconeChoice | undefined {
  if (vectors === 'store' || (vectors === 'auto' && !pineconeKey)) return undefined;
  const index = pineconeIndex || 'mendix-knowledge';
  if (!/^[a-z\d]([a-z\d-]{0,43}[a-z\d])?$/.test(index))
    throw new UserError('PINECONE_INDEX must be at most 45 lower-case letters, digits and hyphens.');
  const url = address(serviceUrl(pineconeHost || 'api.pinecone.io'), 'PINECONE_HOST');
  return { url, key: secret(pineconeKey, 'PINECONE_API_KEY'), index };
}

function chooseProviders(settings: Declared): ProviderChoice[] {
  const azure = (): ProviderChoice => ({
    kind: 'azure',
    url: address(settings.azureUrl, 'AZURE_OPENAI_ENDPOINT').replace(/\/openai(\/v1)?$/, ''),
    key: secret(settings.azureKey, 'AZURE_OPENAI_API_KEY'),
    deployment: settings.azureDeployment || DEFAULT_MODEL,
    apiVersion: settings.azureApiVersion || '2024-10-21',
  });
  const openai = (): ProviderChoice => ({
    kind: 'openai',
    url: address(settings.openaiUrl || 'https://api.openai.com/v1', 'OPENAI_BASE_URL'),
    key: secret(settings.openaiKey, 'OPENAI_API_KEY'),
    model: settings.openaiModel || DEFAULT_MODEL,
  });
  const isWanted = (kind: ProviderChoice['kind'], key: string | undefined): boolean =>
    settings.embeddings === kind || (settings.embeddings === 'auto' && Boolean(key));
  return [
    ...(isWanted('azure', settings.azureKey) ? unlessFaulty(azure) : []),
    ...(isWanted('openai', settings.openaiKey) ? unlessFaulty(openai) : []),
  ];
}

function unlessFaulty(provider: () => ProviderChoice): ProviderChoice[] {
  try {
    return [provider()];
  } catch (error) {
    log('warn', `${messageOf(error)} Until then, that provider is not used.`);
    return [];
  }
}

/** Pinecone names its hosts without a scheme. */
export function serviceUrl(host: string): string {
  if (host.includes('://')) return host;
  return `${isLoopback(host.replace(/(:\d+)?(\/.*)?$/s, '')) ? 'http' : 'https'}://${host}`;
}

function address(value: string | undefined, variable: string): string {
  const url = value && URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new UserError(`Set ${variable} to an http:// or https:// address, without a user or a password in it.`);
  return url.origin + url.pathname.replace(/(?<!\/)\/+$/, '');
}

function secret(value: string | undefined, variable: string): string {
  if (value && /^[!-~]+$/.test(value)) return value;
  throw new UserError(`Set ${variable} to the key, on one line and without spaces.`);
}
