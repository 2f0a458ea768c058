import { isData, isProse } from '../sources/languages.ts';
import type { ModelElement } from '../sources/model-element.ts';

/** For each thing that a file can be besides plain source: the share of its score that it keeps, unless it is asked for. */
const ROLES = {
  source: { prior: 1, askedBy: undefined },
  test: { prior: 0.45, askedBy: /\b(tests|specs?|unit test|test (case|for|of|that)|tested|fixtures?|mocks?)\b/i },
  example: { prior: 0.5, askedBy: /\b(examples?|samples?|demos?|benchmarks?|tutorials?)\b/i },
  legacy: { prior: 0.65, askedBy: /\b(legacy|deprecated|compat\w*|obsolete)\b/i },
  superseded: { prior: 0.75, askedBy: /\b(v\d+|version \d+|legacy)\b/i },
  vendored: { prior: 0.6, askedBy: /\b(vendor\w*|third.party)\b/i },
  declarations: { prior: 0.7, askedBy: /\b(typings|declarations?|stubs?)\b|\.d\.ts/i },
  reexports: { prior: 0.6, askedBy: /\b(re-?)?exports?\b/i },
  prose: { prior: 0.55, askedBy: /\b(docs?|documentation|readme|guide|changelog|licen[cs]e|markdown)\b/i },
  data: { prior: 0.65, askedBy: /\b(config\w*|settings?|ya?ml|toml|xml|manifest|dependenc\w+|workflow)\b/i },
  screen: {
    prior: 0.92,
    askedBy:
      /\b(pages?|screens?|forms?|snippets?|popups?|dialogs?|buttons?|overview|dashboard|shown?|display\w*|ui)\b/i,
  },
  domain: {
    prior: 0.92,
    askedBy: /\b(entit(y|ies)|attributes?|associations?|tables?|stored?|stores|kept|holds?|records?|data)\b/i,
  },
  supporting: {
    prior: 0.82,
    askedBy:
      /\b(mappings?|map(s|ped)|json|xml|schema|enum\w*|status(es)?|values|constants?|settings?|config\w*|layouts?|menu|regex|regular expression)\b/i,
  },
  marketplace: { prior: 0.9, askedBy: /\bmarketplace\b/i },
  template: { prior: 0.5, askedBy: /\b(page templates?|building blocks?|icons?|images)\b/i },
  'model test': { prior: 0.8, askedBy: /\b(unit tests?|tests? (for|of|that)|tested)\b/i },
  excluded: { prior: 0.6, askedBy: /\bexcluded\b/i },
} satisfies Record<string, { prior: number; askedBy: RegExp | undefined }>;

export type Role = keyof typeof ROLES;

const inFolder = (names: string): string => `(^|/)(${names})/`;

const BY_PATH: [Role, RegExp][] = [
  ['test', new RegExp(inFolder('_*tests?_*|specs?|__mocks__|testdata|(__)?fixtures(__)?|e2e|[^/]*[._-]tests?'), 'i')],
  [
    'test',
    /[._-](tests?|spec)(-d)?\.\w+$|(^|\/)(test_[^/]*|conftest\.py|tests?\.rs)$|[a-z\d](Tests?|Spec|IT)\.(java|kt|cs|scala|swift|php|groovy)$/,
  ],
  // Below `java/` or `kotlin/` a folder is a package, and `com.example` is a common one.
  [
    'example',
    new RegExp(
      `^(?!.*(java|kotlin|javasource)/).*?${inFolder('_?examples?|samples?|demos?|bench(es|marks?)?|docs?_src|playground')}`,
      'i',
    ),
  ],
  ['example', /^(examples?|samples?|demos?|benchmarks?)\/|\.(stories|bench)\.\w+$/i],
  ['vendored', new RegExp(inFolder('vendor(ed)?|_vendor|third[_-]?party|deps'), 'i')],
  ['legacy', /(^|\/)_?(legacy|deprecated|compat|obsolete|old)(\/|\.\w+$)/i],
  ['declarations', /\.d\.[cm]?ts$|\.pyi$|(package|module)-info\.java$/],
];

const PASSES_ON =
  /^\s*(export (type )?[{*]|import\b|from \S+ import\b|pub (use|mod) .*;|(type )?\w+( as \w+)?,?$|[})].*|__all__)/;
const COMMENT_OR_BLANK = /^\s*($|\/\/|\/?\*|#)/;
const LONGEST_BARREL = 20_000;

export function roleOfFile(path: string, text: string, language: string): Role {
  const byPath = BY_PATH.find(([, pattern]) => pattern.test(path))?.[0];
  if (byPath) return byPath;
  if (isProse(language)) return 'prose';
  if (isData(language)) return 'data';
  return /^(typescript|javascript|python|rust)$/.test(language) && onlyPassesOn(text) ? 'reexports' : 'source';
}

function onlyPassesOn(text: string): boolean {
  return (
    text.length < LONGEST_BARREL &&
    text.split('\n').every((line) => COMMENT_OR_BLANK.test(line) || PASSES_ON.test(line))
  );
}

/** Logic and services are what is usually looked for. */
const BY_KIND: [Role, RegExp][] = [
  ['template', /^(page template|building block|(icon|image) collection|system texts)$/],
  [
    'supporting',
    /mapping$|^(json structure|xml schema|message definitions|enumeration|constant|layout|menu|regular expression)$/,
  ],
  ['screen', /^(page|snippet)$/],
  ['domain', /^entity$/],
];

export function roleOfElement({ kind, name, excluded }: ModelElement): Role {
  if (excluded) return 'excluded';
  if (kind === 'microflow' && /^(Test|UT)_/i.test(name)) return 'model test';
  return BY_KIND.find(([, pattern]) => pattern.test(kind))?.[0] ?? 'source';
}

/** The share of its score that each role keeps for one query. */
export function priorsFor(query: string): Record<Role, number> {
  const priors = Object.entries(ROLES).map(([role, { prior, askedBy }]) => [role, askedBy?.test(query) ? 1 : prior]);
  return Object.fromEntries(priors) as Record<Role, number>;
}
