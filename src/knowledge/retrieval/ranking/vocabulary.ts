import type { Expansion } from '../../../search/query.ts';
import { termsOf } from '../../../search/words.ts';

/** How Mendix developers shorten things. The first meaning is the one that the model is shown. */
export const ACRONYMS: Readonly<Record<string, readonly string[]>> = {
  ACL: ['access rules', 'access control list'],
  API: ['application programming interface'],
  assoc: ['association'],
  attr: ['attribute'],
  auth: ['authentication'],
  CD: ['continuous deployment'],
  CI: ['continuous integration'],
  CLI: ['command line'],
  config: ['configuration'],
  CRUD: ['create read update delete'],
  CSP: ['content security policy'],
  DB: ['database'],
  DG: ['data grid'],
  DG2: ['data grid 2'],
  DM: ['domain model'],
  DS: ['data source'],
  DV: ['data view'],
  enum: ['enumeration'],
  env: ['environment'],
  i18n: ['translation', 'language'],
  IdP: ['identity provider'],
  IE: ['Internet Explorer'],
  JA: ['Java action'],
  JS: ['JavaScript'],
  JSA: ['JavaScript action'],
  JWT: ['JSON web token'],
  K8s: ['Kubernetes'],
  LTS: ['long-term support'],
  LV: ['list view'],
  MDA: ['deployment package'],
  MF: ['microflow'],
  MFA: ['two-factor authentication'],
  MPK: ['module package'],
  MPR: ['project file'],
  MTS: ['medium-term support'],
  MX: ['Mendix'],
  NF: ['nanoflow'],
  NP: ['non-persistable', 'non-persistent'],
  NPE: ['non-persistable entity', 'NullPointerException'],
  OIDC: ['OpenID Connect'],
  OOM: ['out of memory'],
  OQL: ['object query language'],
  OTA: ['over the air'],
  param: ['parameter'],
  PAT: ['personal access token'],
  PE: ['persistable entity'],
  postgres: ['PostgreSQL'],
  prod: ['production'],
  PWA: ['progressive web app'],
  regex: ['regular expression'],
  repo: ['repository'],
  SAML: ['security assertion markup language'],
  SDK: ['software development kit', 'Model SDK', 'Platform SDK'],
  SE: ['scheduled event'],
  SP: ['Studio Pro'],
  SSO: ['single sign-on'],
  SVN: ['Subversion', 'version control'],
  TG: ['template grid'],
  VCS: ['version control'],
  WF: ['workflow'],
  WS: ['web service'],
  '2FA': ['two-factor authentication'],
};

/** Everyday and general programming words, and what the documentation calls the same thing. */
const SYNONYMS: Readonly<Record<string, readonly string[]>> = {
  association: ['relationship', 'relation'],
  attribute: ['field', 'column'],
  commit: ['save', 'persist'],
  entity: ['table'],
  error: ['exception', 'crash'],
  generalization: ['inheritance', 'subclass'],
  loop: ['iterate', 'foreach'],
  object: ['record'],
  page: ['screen', 'form'],
  performance: ['slow', 'speed', 'optimize'],
  retrieve: ['fetch', 'query'],
  rollback: ['revert', 'undo'],
  'access rules': ['permission'],
  'drop-down': ['combobox'],
  'scheduled event': ['cron', 'job'],
  'sign in': ['login'],
  string: ['text'],
  widget: ['component'],
};

const SYNONYM_WEIGHT = 0.4;

const acronyms = new Map(Object.entries(ACRONYMS).map(([short, meanings]) => [short.toLowerCase(), meanings]));
const synonyms = new Map(
  Object.entries(SYNONYMS).flatMap(([phrase, words]) => words.map((word) => [termsOf(word).whole, phrase])),
);

/** `MF`, `mf` and `MFs` all count. */
export function meaningsOf(word: string): readonly string[] {
  return (
    acronyms.get(word.toLowerCase()) ??
    (/^[A-Z]{2,}s$|^\w{4,}s$/.test(word) ? acronyms.get(word.slice(0, -1).toLowerCase()) : undefined) ??
    []
  );
}

export function expand(word: string): Expansion[] {
  const synonym = synonyms.get(termsOf(word).whole);
  const meanings = meaningsOf(word).map((phrase, at) => ({ phrase, weight: 1 / (1 + at) }));
  return synonym ? [...meanings, { phrase: synonym, weight: SYNONYM_WEIGHT }] : meanings;
}
