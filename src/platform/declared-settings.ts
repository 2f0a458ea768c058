import * as z from 'zod';
import { LOG_LEVELS } from './log.ts';

export interface Setting {
  variable: string;
  schema: z.ZodType;
  meaning: string;
  /** A bad value stops the start, and is not repeated in the message. */
  vital?: boolean;
}

const text = z.string().trim().min(1);
const onOff = z.union([z.boolean(), z.coerce.string().pipe(z.stringbool())], 'expected 1 or 0');
const number = z.union([z.number(), text.transform(Number)], 'expected a number');
const weight = number.pipe(z.number().min(0).max(100));
const list = z.union([z.array(text), text.transform((items) => items.split(/[\s,]+/).filter(Boolean))]);
const token = z.string().regex(/^[!-~]+$/, 'a token is letters, digits and punctuation, without spaces');

const choice = <const Names extends readonly string[]>(names: Names): z.ZodType<Names[number]> =>
  text.toLowerCase().pipe(z.enum(names));
/** Checked only once its service is chosen: it may be in the shell for another program, and it may be secret. */
const ofService = z.coerce.string().trim().optional();

/** Each can also stand in `config.json` in the home folder, under its key or its variable's name. */
export const SETTINGS = {
  models: {
    variable: 'MXPERT_MODELS',
    schema: text.optional(),
    meaning: 'Where the model is kept, or a folder that holds your own copy. Default: `models` in the home folder.',
  },
  offline: {
    variable: 'MXPERT_OFFLINE',
    schema: onOff.default(false),
    vital: true,
    meaning: 'With `1`, no connection is made except to loopback.',
  },
  docs: {
    variable: 'MXPERT_DOCS',
    schema: text.optional(),
    meaning: 'The folder, git URL or site that `harvest` reads. Default: the official documentation.',
  },
  autoHarvest: {
    variable: 'HARVEST_AUTO_RUN',
    schema: onOff.default(true),
    meaning: 'Whether a running server harvests by itself. Default: `true`.',
  },
  harvestIntervalDays: {
    variable: 'HARVEST_INTERVAL_DAYS',
    schema: number.pipe(z.number().positive().max(3650)).default(7),
    meaning: 'Days between those harvests. Default: 7.',
  },
  questionDays: {
    variable: 'MXPERT_QUESTION_DAYS',
    schema: number.pipe(z.number().min(0).max(3650)).default(30),
    vital: true,
    meaning: 'Days that the masked text of a question is kept. With `0`, none is stored. Default: 30.',
  },
  embeddings: {
    variable: 'MXPERT_EMBEDDINGS',
    schema: choice(['local', 'azure', 'openai', 'auto', 'none']).default('local'),
    meaning:
      'What embeds knowledge: `local` (the default), `azure`, `openai`, `auto` for the first of Azure, OpenAI and local that is set up, or `none`.',
  },
  store: {
    variable: 'MXPERT_STORE',
    schema: choice(['sqlite', 'postgres', 'supabase', 'auto']).default('sqlite'),
    vital: true,
    meaning:
      '`sqlite` (the default), `postgres`, `supabase`, or `auto` for the first of Postgres, Supabase and SQLite that is set up.',
  },
  vectors: {
    variable: 'MXPERT_VECTORS',
    schema: choice(['store', 'pinecone', 'auto']).default('store'),
    vital: true,
    meaning: 'Where vectors are kept: `store` (the default), `pinecone`, or `auto` for Pinecone if its key is set.',
  },
  databaseUrl: { variable: 'DATABASE_URL', schema: ofService, meaning: 'The `postgres://` address of the database.' },
  supabaseUrl: { variable: 'SUPABASE_URL', schema: ofService, meaning: "The Supabase project's address." },
  supabaseKey: { variable: 'SUPABASE_KEY', schema: ofService, meaning: 'A key of that project.' },
  supabaseSecretKey: {
    variable: 'SUPABASE_SECRET_KEY',
    schema: ofService,
    meaning: 'Its secret key, which wins over the others.',
  },
  supabasePublishableKey: {
    variable: 'SUPABASE_PUBLISHABLE_KEY',
    schema: ofService,
    meaning: 'Its publishable key, which only reads.',
  },
  supabaseServiceKey: {
    variable: 'SUPABASE_SERVICE_KEY',
    schema: ofService,
    meaning: 'Its service key, the older form of the secret key.',
  },
  supabaseAnonKey: {
    variable: 'SUPABASE_ANON_KEY',
    schema: ofService,
    meaning: 'Its anonymous key, the older form of the publishable key.',
  },
  pineconeKey: { variable: 'PINECONE_API_KEY', schema: ofService, meaning: 'The Pinecone key.' },
  pineconeIndex: { variable: 'PINECONE_INDEX', schema: ofService, meaning: 'The index. Default: `mendix-knowledge`.' },
  pineconeHost: {
    variable: 'PINECONE_HOST',
    schema: ofService,
    meaning: "The index's own host, or another address of Pinecone's API.",
  },
  openaiKey: { variable: 'OPENAI_API_KEY', schema: ofService, meaning: 'The OpenAI key.' },
  openaiUrl: { variable: 'OPENAI_BASE_URL', schema: ofService, meaning: 'Default: `https://api.openai.com/v1`.' },
  openaiModel: { variable: 'OPENAI_EMBEDDING_MODEL', schema: ofService, meaning: 'Default: `text-embedding-3-small`.' },
  azureKey: { variable: 'AZURE_OPENAI_API_KEY', schema: ofService, meaning: 'The Azure OpenAI key.' },
  azureUrl: { variable: 'AZURE_OPENAI_ENDPOINT', schema: ofService, meaning: "The Azure OpenAI resource's address." },
  azureDeployment: {
    variable: 'AZURE_OPENAI_EMBEDDING_DEPLOYMENT',
    schema: ofService,
    meaning: 'Default: `text-embedding-3-small`.',
  },
  azureApiVersion: {
    variable: 'AZURE_OPENAI_API_VERSION',
    schema: ofService,
    meaning: 'A date, or `v1`. Default: `2024-10-21`.',
  },
  keywordWeight: {
    variable: 'MXPERT_KEYWORD_WEIGHT',
    schema: weight.default(0.4),
    meaning: 'The weight of the keyword ranking in hybrid search. Default: 0.4.',
  },
  vectorWeight: {
    variable: 'MXPERT_VECTOR_WEIGHT',
    schema: weight.default(0.6),
    meaning: 'The weight of the vector ranking in hybrid search. Default: 0.6.',
  },
  modelHub: {
    variable: 'HF_ENDPOINT',
    schema: z.url({ protocol: /^https?$/ }).default('https://huggingface.co'),
    meaning: 'The model hub, or a mirror of it.',
  },
  hubToken: {
    variable: 'HF_TOKEN',
    schema: ofService,
    meaning: 'The token that the hub or its mirror asks for, if any.',
  },
  server: {
    variable: 'MXPERT_SERVER',
    schema: z.url({ protocol: /^https?$/, error: 'it must be an http:// or https:// address' }).optional(),
    vital: true,
    meaning: "A team server's address. Knowledge operations go there; apps and code stay on this machine.",
  },
  port: {
    variable: 'PORT',
    schema: number.pipe(z.int().min(0).max(65_535)).default(5050),
    meaning: 'The port of `serve --http`. Default: 5050.',
  },
  token: {
    variable: 'MXPERT_TOKEN',
    schema: token.optional(),
    vital: true,
    meaning: 'The bearer token that may do everything over HTTP.',
  },
  readToken: {
    variable: 'MXPERT_READ_TOKEN',
    schema: token.optional(),
    vital: true,
    meaning: 'The bearer token that may only read.',
  },
  allowedHosts: {
    variable: 'MXPERT_ALLOWED_HOSTS',
    schema: list.default([]),
    meaning: 'Host names that requests may be addressed to, besides loopback, separated by commas.',
  },
  allowedOrigins: {
    variable: 'MXPERT_ALLOWED_ORIGINS',
    schema: list.default([]),
    meaning: 'Web origins that may call the server from a browser, such as `https://intranet.example.com`.',
  },
  trustedProxies: {
    variable: 'MXPERT_TRUST_PROXY',
    schema: z.union([number.pipe(z.int().min(0).max(10)), onOff.transform(Number)]).default(0),
    meaning:
      'How many reverse proxies stand in front of the server (`true` is one). Their `X-Forwarded-` headers are then believed.',
  },
  rateLimit: {
    variable: 'MXPERT_RATE_LIMIT',
    schema: number.pipe(z.int().min(0)).optional(),
    meaning: 'Requests a minute from one address; `0` is no limit. Default: none on loopback, else 300.',
  },
  logLevel: {
    variable: 'LOG_LEVEL',
    schema: choice(LOG_LEVELS).default('info'),
    meaning: '`debug`, `info` (the default), `warn` or `error`. Logs go to stderr.',
  },
  logFormat: {
    variable: 'MXPERT_LOG_FORMAT',
    schema: choice(['text', 'json']).default('text'),
    meaning: '`text` (the default), or `json` for one object a line.',
  },
} satisfies Record<string, Setting>;

export type Declared = { [Key in keyof typeof SETTINGS]: z.output<(typeof SETTINGS)[Key]['schema']> };
