import type { Syntax } from '../../platform/secrets/index.ts';
import { extensionOf, nameOf } from './paths.ts';

/** A Markdown fence's name for each language, with its extensions. */
const EXTENSIONS: Record<string, string> = {
  typescript: 'ts mts cts',
  tsx: 'tsx',
  javascript: 'js mjs cjs jsx',
  java: 'java',
  python: 'py pyi pyw bzl',
  csharp: 'cs csx',
  go: 'go',
  rust: 'rs',
  ruby: 'rb rake gemspec ru gemfile rakefile podfile vagrantfile fastfile brewfile guardfile',
  php: 'php',
  c: 'c h',
  cpp: 'cc cpp cxx hh hpp hxx cu ino',
  objectivec: 'm mm',
  kotlin: 'kt kts',
  scala: 'scala sbt',
  groovy: 'groovy gradle jenkinsfile',
  swift: 'swift',
  dart: 'dart',
  elixir: 'ex exs',
  erlang: 'erl hrl',
  haskell: 'hs',
  ocaml: 'ml mli',
  fsharp: 'fs fsx',
  vbnet: 'vb vbs',
  elm: 'elm',
  lisp: 'lisp el scm rkt',
  coffeescript: 'coffee',
  tcl: 'tcl',
  rego: 'rego',
  clojure: 'clj cljs cljc',
  lua: 'lua',
  perl: 'pl pm',
  r: 'r',
  julia: 'jl',
  zig: 'zig',
  nim: 'nim',
  solidity: 'sol',
  bash: 'sh bash zsh ksh fish bats procfile',
  powershell: 'ps1 psm1 psd1',
  batch: 'bat cmd',
  sql: 'sql oql ddl psql pgsql plsql tsql pks pkb',
  cypher: 'cypher',
  sparql: 'sparql rq',
  xquery: 'xq xquery',
  gherkin: 'feature story',
  robot: 'robot resource',
  http: 'http rest hurl bru',
  graphql: 'graphql gql',
  protobuf: 'proto',
  thrift: 'thrift',
  prisma: 'prisma',
  vue: 'vue',
  svelte: 'svelte',
  astro: 'astro',
  html: 'html htm xhtml cshtml razor aspx jsp hbs mustache ejs erb twig liquid njk ftl vm pug haml slim',
  css: 'css pcss',
  stylus: 'styl',
  scss: 'scss sass',
  less: 'less',
  markdown: 'md mdx markdown',
  text: 'txt rst adoc',
  json: 'json jsonc json5',
  yaml: 'yaml yml raml',
  toml: 'toml',
  xml: 'xml xsd xsl xslt wsdl xaml csproj jmx bpmn dmn',
  ini: 'ini cfg conf properties',
  hcl: 'tf hcl bicep',
  nix: 'nix',
  cmake: 'cmake',
  makefile: 'mk makefile gnumakefile justfile',
  dockerfile: 'dockerfile containerfile',
};

const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.split(' ').map((each) => [each, language] as const)),
);

export const TEMPLATE_SUFFIX = /\.(in|j2|jinja2?|tpl|tmpl|template|example|sample|dist)$/i;

/** Media, archives, build output, bulk data and the backups that tools leave. */
const NEVER_CODE = new Set(
  `png jpg jpeg gif bmp ico webp avif tif tiff svg psd mp3 mp4 mov wav webm ttf otf woff woff2 eot pdf doc docx xls xlsx ppt
  pptx rtf zip gz tgz bz2 xz 7z tar jar war mpk mda nupkg exe dll so dylib o a lib bin class pyc pdb wasm node onnx db sqlite
  mxunit csv tsv jsonl ndjson log snap ipynb map lock sum bak orig rej old swp tmp patch diff gitignore gitattributes gitmodules gitkeep`.split(
    /\s+/,
  ),
);

const INTERPRETERS = new Map(
  Object.entries({
    bash: 'sh bash zsh dash ksh',
    python: 'python',
    javascript: 'node deno bun',
    ruby: 'ruby',
    perl: 'perl',
    php: 'php',
    powershell: 'pwsh',
  }).flatMap(([language, all]) => all.split(' ').map((each) => [each, language] as const)),
);

/** A line that ends as statements and blocks do, calls something, or starts with a common keyword. */
const CODE_LINE =
  /[;{}]$|\w\(|:=|^(def|end|function|procedure|subroutine|program|module|import|class|let|var|const|return|export|alias)\b/i;

/** The language that a file's name tells, as in `app.ts`, `Dockerfile.prod` or `nginx.conf.template`. */
export function namedLanguageOf(path: string): string | undefined {
  const name = nameOf(path).replace(TEMPLATE_SUFFIX, '');
  const [stem = ''] = name.toLowerCase().split('.');
  const isVariant = stem.endsWith('file') && !isNeverCode(name);
  return LANGUAGES.get(extensionOf(name)) ?? (isVariant ? LANGUAGES.get(stem) : undefined);
}

export function languageOf(path: string): string {
  return namedLanguageOf(path) ?? 'text';
}

/** Whether a file is not worth opening to see what it is. */
export function isNeverCode(path: string): boolean {
  return NEVER_CODE.has(extensionOf(path)) || /[~#]$|^\._/.test(nameOf(path));
}

/** The language of a file whose name tells none: by its interpreter, or `code` if it is laid out as code is. */
export function sniffLanguage(start: string): string | undefined {
  const lines = start.split('\n').filter((line) => line.trim() !== '');
  const [first = ''] = lines;
  if (first.startsWith('#!'))
    return first.split(/[^a-z]+/).flatMap((word) => INTERPRETERS.get(word) ?? [])[0] ?? 'code';
  if (first.startsWith('<?php')) return 'php';
  const codeLines = lines.filter((line) => CODE_LINE.test(line.trim())).length;
  return codeLines >= 2 && codeLines >= lines.length / 4 ? 'code' : undefined;
}

/** Whether an unquoted value in a file of this language is a variable or a literal. */
export function syntaxOf(language: string): Syntax {
  if (/^(yaml|toml|ini|dockerfile|makefile)$/.test(language)) return 'configuration';
  return isProse(language) || /^(bash|batch|xml|html|json|gherkin|robot|http|code)$/.test(language) ? 'text' : 'code';
}

export const isProse = (language: string): boolean => language === 'markdown' || language === 'text';
export const isData = (language: string): boolean => /^(json|yaml|toml|xml|ini)$/.test(language);
