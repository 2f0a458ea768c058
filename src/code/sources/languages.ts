import type { Syntax } from '../../platform/secrets/index.ts';

/** A Markdown fence's name for each language, with its extensions. These are the files that are indexed by default. */
const EXTENSIONS: Record<string, string> = {
  typescript: 'ts mts cts',
  tsx: 'tsx',
  javascript: 'js mjs cjs jsx',
  java: 'java',
  python: 'py pyi pyw',
  csharp: 'cs csx',
  go: 'go',
  rust: 'rs',
  ruby: 'rb rake gemspec gemfile rakefile',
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
  vbnet: 'vb',
  clojure: 'clj cljs cljc',
  lua: 'lua',
  perl: 'pl pm',
  r: 'r',
  julia: 'jl',
  zig: 'zig',
  nim: 'nim',
  solidity: 'sol',
  bash: 'sh bash zsh',
  powershell: 'ps1 psm1',
  batch: 'bat cmd',
  sql: 'sql oql',
  graphql: 'graphql gql',
  protobuf: 'proto',
  prisma: 'prisma',
  vue: 'vue',
  svelte: 'svelte',
  astro: 'astro',
  html: 'html htm cshtml razor jsp hbs ejs erb',
  css: 'css',
  scss: 'scss sass',
  less: 'less',
  markdown: 'md mdx markdown',
  text: 'txt rst adoc',
  json: 'json jsonc json5',
  yaml: 'yaml yml',
  toml: 'toml',
  xml: 'xml xsd xsl xslt wsdl xaml csproj',
  ini: 'ini cfg conf properties',
  hcl: 'tf hcl bicep',
  nix: 'nix',
  cmake: 'cmake',
  makefile: 'mk makefile',
  dockerfile: 'dockerfile containerfile',
};

const LANGUAGES = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, all]) => all.split(' ').map((each) => [each, language] as const)),
);

export const DEFAULT_EXTENSIONS = [...LANGUAGES.keys()];

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Empty at the top of the workspace. */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** In lower case. A name without one, such as `Dockerfile`, is its own extension. */
export function extensionOf(path: string): string {
  const name = nameOf(path);
  return name.slice(name.lastIndexOf('.') + 1).toLowerCase();
}

export function languageOf(path: string): string {
  return LANGUAGES.get(extensionOf(path)) ?? 'text';
}

/** Whether an unquoted value in a file of this language is a variable or a literal. */
export function syntaxOf(language: string): Syntax {
  if (/^(yaml|toml|ini|dockerfile|makefile)$/.test(language)) return 'configuration';
  return isProse(language) || /^(bash|batch|xml|html|json)$/.test(language) ? 'text' : 'code';
}

export const isProse = (language: string): boolean => language === 'markdown' || language === 'text';
export const isData = (language: string): boolean => /^(json|yaml|toml|xml|ini)$/.test(language);
