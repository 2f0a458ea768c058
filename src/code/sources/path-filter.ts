import { Checkout } from './checkout.ts';
import { globMatcher } from './globs.ts';
import { isNeverCode, TEMPLATE_SUFFIX } from './languages.ts';
import { extensionOf, nameOf } from './paths.ts';
import type { CodeSettings } from './settings.ts';

export type SkipReason =
  | 'ignored'
  | 'other checkout'
  | 'excluded'
  | 'other type'
  | 'generated'
  | 'minified'
  | 'secret'
  | 'binary'
  | 'too large'
  | 'link'
  | 'unreadable';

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
// Bounded: a file's name has at most 255 characters.
const SECRET_FILE =
  /^(\.env(\..*)?|.*\.env|\.?mcp\.json|project-settings\.user\.json|\.(npmrc|netrc|pypirc|pgpass|htpasswd|git-credentials)|id_(rsa|dsa|ecdsa|ed25519).*|.*\.(pem|key|p8|p12|pfx|jks|keystore|ppk|kdbx|tfvars|tfstate)|(.*[._-])?(secrets?|credentials?|service-?account)([._-].*)?\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|txt))$/i;
/** Source in such a folder is code that handles secrets. */
// Bounded: by the length of a path.
const AMONG_SECRETS =
  /(^|\/)\.?(secrets|credentials)\/(.*\/)?[^/]*\.(json|ya?ml|toml|ini|cfg|conf|properties|xml|txt)$/i;
const GENERATED_FILE =
  /^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|.*\.lock(\.json)?|.*\.(pb\.(go|cc|h)|g\.(cs|dart)|designer\.cs|generated\.\w+|map)|.*_pb2(_grpc)?\.pyi?)$/i;
const MINIFIED_FILE = /[.-]min\.(m?js|css)$|\.bundle\.js$/i;

export const isAppFile = (path: string): boolean => extensionOf(path) === 'mpr' && !nameOf(path).startsWith('._');

interface Rules {
  /** The user's own list, if there is one. */
  extensions: string[] | undefined;
  isExcluded(path: string): boolean;
  checkout: Checkout;
  /** The length of the path of the nearest Mendix app's folder, with the slash. */
  appPrefix?: number;
  hasManifest?: boolean;
}

/** What is left out in one folder. The walk and the watcher both ask here. Paths are relative, with `/`. */
export class PathFilter {
  readonly #rules: Rules;

  private constructor(rules: Rules) {
    this.#rules = rules;
  }

  /** The rules that hold before the workspace's own folder is entered. */
  static async around(root: string, { fileExtensions, excludePatterns }: CodeSettings): Promise<PathFilter> {
    return new PathFilter({
      extensions: fileExtensions,
      isExcluded: globMatcher(excludePatterns),
      checkout: await Checkout.around(root),
    });
  }

  /** Undefined when the folder is another checkout. */
  async enter(folder: string, names: string[]): Promise<PathFilter | undefined> {
    const checkout = await this.#rules.checkout.enter(folder, names);
    if (!checkout) return undefined;
    const prefix = folder === '' ? 0 : folder.length + 1;
    return new PathFilter({
      ...this.#rules,
      checkout,
      appPrefix: names.some(isAppFile) ? prefix : this.#rules.appPrefix,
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
    return this.#rules.checkout.ignores(`${path}/`) ? 'ignored' : undefined;
  }

  whyNotFile(path: string): SkipReason | undefined {
    const name = nameOf(path);
    const filledIn = path.replace(TEMPLATE_SUFFIX, '');
    if (SECRET_FILE.test(nameOf(filledIn)) || AMONG_SECRETS.test(filledIn)) return 'secret';
    const isWanted = this.#rules.extensions?.includes(extensionOf(name)) ?? (!isNeverCode(name) && name !== '.git');
    if (!isWanted && !isAppFile(name)) return 'other type';
    if (GENERATED_FILE.test(name)) return 'generated';
    if (MINIFIED_FILE.test(name)) return 'minified';
    if (this.#rules.isExcluded(path)) return 'excluded';
    return this.#rules.checkout.ignores(path) ? 'ignored' : undefined;
  }
}
