import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { decodeText } from '../../platform/text.ts';
import { globMatcher } from '../globs.ts';
import { extensionOf, nameOf } from '../languages.ts';
import type { CodeSettings } from '../settings.ts';

export type SkipReason =
  | 'ignored'
  | 'excluded'
  | 'other type'
  | 'generated'
  | 'minified'
  | 'secret'
  | 'binary'
  | 'too large'
  | 'link'
  | 'unreadable';

export const IGNORE_FILE = '.gitignore';
export const LOCAL_IGNORE_FILE = '.git/info/exclude';

const TOOL_FOLDER =
  /^(\.(git|hg|svn|idea|vs|venv|tox|gradle|next|nuxt|svelte-kit|turbo|yarn|cache|terraform|dart_tool|\w+_cache|smart-coding-cache|mendix-cache)|node_modules|bower_components|__pycache__|site-packages)$/;
/** Output beside a project's manifest. Anywhere else, as in a Java package named `build`, these are source. */
const OUTPUT_FOLDER = /^(dist|build|out|target|obj|coverage)$/;
const DOTNET_OUTPUT = /(^|\/)bin\/((x64|x86|ARM64)\/)?(Debug|Release)$/;
const MANIFEST =
  /^(package\.json|pom\.xml|build\.(gradle(\.kts)?|sbt)|Cargo\.toml|pyproject\.toml|setup\.py|.+\.csproj)$/;
const MENDIX_OUTPUT =
  /^(deployment|theme-cache|mprcontents|releases|packages|vendorlib|javasource\/(system|[^/]+\/proxies))$/i;
const SECRET_FOLDER = /^\.(ssh|aws|gnupg|kube)$/;
const SECRET_FILE =
  /^(\.env(\..*)?|.*\.env|\.?mcp\.json|\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)|id_(rsa|dsa|ecdsa|ed25519).*|.*\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)|(.*[._-])?(secrets?|credentials?|service-?account)([._-].*)?\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|txt))$/i;
/** Source in such a folder is code that handles secrets. */
const AMONG_SECRETS =
  /(^|\/)\.?(secrets|credentials)\/(.*\/)?[^/]*\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|txt)$/i;
const GENERATED_FILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|.*\.lock(\.json)?|.*\.(pb\.(go|cc|h)|g\.(cs|dart)|designer\.cs|generated\.\w+|map)|.*_pb2(_grpc)?\.pyi?)$/i;
const MINIFIED_FILE = /[.-]min\.(m?js|css)$|\.bundle\.js$/i;

export const isAppFile = (path: string): boolean => extensionOf(path) === 'mpr' && !nameOf(path).startsWith('._');

interface IgnoreFile {
  /** The length of the path of its folder, with the slash. */
  prefix: number;
  rules: Ignore;
}

interface Rules {
  root: string;
  extensions: Set<string>;
  isExcluded(path: string): boolean;
  /** The innermost first. */
  ignoreFiles: IgnoreFile[];
  /** As `IgnoreFile.prefix`, for the nearest Mendix app. */
  appPrefix?: number;
  hasManifest?: boolean;
}

/** What is left out in one folder. The walk and the watcher both ask here. Paths are relative, with `/`. */
export class Scope {
  readonly #rules: Rules;

  private constructor(rules: Rules) {
    this.#rules = rules;
  }

  /** The rules that hold before the workspace's own folder is entered. */
  static around(root: string, { fileExtensions, excludePatterns }: CodeSettings): Scope {
    return new Scope({
      root,
      extensions: new Set(fileExtensions),
      isExcluded: globMatcher(excludePatterns),
      ignoreFiles: readIgnoreFile(join(root, LOCAL_IGNORE_FILE), 0),
    });
  }

  enter(folder: string, names: string[]): Scope {
    const { root, ignoreFiles, appPrefix } = this.#rules;
    const prefix = folder === '' ? 0 : folder.length + 1;
    const own = names.includes(IGNORE_FILE) ? readIgnoreFile(join(root, folder, IGNORE_FILE), prefix) : [];
    return new Scope({
      ...this.#rules,
      ignoreFiles: [...own, ...ignoreFiles.map((file) => reinclude(file, folder))],
      appPrefix: names.some(isAppFile) ? prefix : appPrefix,
      hasManifest: names.some((name) => MANIFEST.test(name)),
    });
  }

  whyNotFolder(path: string): SkipReason | undefined {
    const { appPrefix, hasManifest, isExcluded } = this.#rules;
    const name = nameOf(path);
    if (SECRET_FOLDER.test(name)) return 'secret';
    if (TOOL_FOLDER.test(name) || DOTNET_OUTPUT.test(path) || (hasManifest && OUTPUT_FOLDER.test(name)))
      return 'generated';
    if (appPrefix !== undefined && MENDIX_OUTPUT.test(path.slice(appPrefix))) return 'generated';
    if (isExcluded(path)) return 'excluded';
    return this.#isIgnored(`${path}/`) ? 'ignored' : undefined;
  }

  whyNotFile(path: string): SkipReason | undefined {
    const name = nameOf(path);
    if (SECRET_FILE.test(name) || AMONG_SECRETS.test(path)) return 'secret';
    if (!this.#rules.extensions.has(extensionOf(name)) && !isAppFile(name)) return 'other type';
    if (GENERATED_FILE.test(name)) return 'generated';
    if (MINIFIED_FILE.test(name)) return 'minified';
    if (this.#rules.isExcluded(path)) return 'excluded';
    return this.#isIgnored(path) ? 'ignored' : undefined;
  }

  /** As in git, the innermost file that has a rule for the path decides. */
  #isIgnored(path: string): boolean {
    for (const { prefix, rules } of this.#rules.ignoreFiles) {
      const { ignored, unignored } = rules.test(path.slice(prefix));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** An inner file may have taken back a folder that an outer one ignores, which then says nothing of what is in it. */
function reinclude(file: IgnoreFile, folder: string): IgnoreFile {
  const path = folder.slice(file.prefix);
  if (path === '' || !file.rules.ignores(`${path}/`)) return file;
  return {
    ...file,
    rules: noRules()
      .add(file.rules)
      .add(`!/${path.replace(/[\\*?[\]]/g, '\\$&')}/`),
  };
}

const noRules = (): Ignore => ignore({ ignorecase: process.platform !== 'linux', allowRelativePaths: true });

function readIgnoreFile(path: string, prefix: number): IgnoreFile[] {
  try {
    return [{ prefix, rules: noRules().add(decodeText(readFileSync(path))) }];
  } catch {
    return [];
  }
}
