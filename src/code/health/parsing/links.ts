// What one file says of other files, and of how it is started.
import type { Node } from 'web-tree-sitter';
import { isWord, literalOf, type Tokens } from './tokens.ts';

export interface ImportStatement {
  /** As written: `./a.js`, `..models`, `com.shop.Order`. */
  specifier: string;
  /** What Python's `from` takes, each of which may be a module. */
  names?: string[];
  /** It is for types only, or runs later than its file loads, so it closes no cycle. */
  isDeferred: boolean;
}

export interface Links {
  imports: ImportStatement[];
  /** For each load by a name that is computed at run time, the part of that name that is fixed. It may be empty. */
  computedLoads: string[];
  /** It has a `main`, or tests whether it is the main module. */
  isProgram: boolean;
  /** Why it may run although nothing imports it. */
  mayRun?: string;
  java?: JavaNames;
}

export interface JavaNames {
  packageName: string;
  /** The top-level types. */
  declared: string[];
  /** Simple and qualified names that may be types. */
  used: string[];
  isPublic: boolean;
}

export interface ParsedFile {
  root: Node;
  tokens: Tokens;
  /** Import statements, in the languages whose table names them. */
  importNodes: Node[];
  isInFunction(offset: number): boolean;
}

const SCRIPT_KEYWORDS = new Set(['import', 'export', 'from', 'require']);
/** Parameters, after `import` or `require` as the name of a method: none, a pattern, a typed one, or a body follows. */
const DECLARES_METHOD = /^\(([){[]|\.\.\.|[\w$]+(\??:|(,[\w$]+)*\)\{))/;
/** The longest list of names between `import` and `from` that is looked through for `type`. */
const LONGEST_CLAUSE = 2000;

export function scriptLinks({ tokens: { texts, starts }, isInFunction }: ParsedFile): Links {
  const links: Links = { imports: [], computedLoads: [], isProgram: false };
  let statementStart = 0;
  for (const [at, token] of texts.entries()) {
    if (!SCRIPT_KEYWORDS.has(token) || /^(\.|#|function)$/.test(texts[at - 1] ?? '')) continue;
    const next = texts.slice(at + 1, at + 12);
    if (token === 'import' || token === 'export') statementStart = at;
    const specifier = token === 'import' || token === 'from' ? literalOf(next[0]) : undefined;
    if (specifier !== undefined && at - statementStart < LONGEST_CLAUSE) {
      links.imports.push({ specifier, isDeferred: importsOnlyTypes(texts.slice(statementStart + 1, at)) });
    } else if (token === 'import' || token === 'require') {
      noteLoad(links, next, token === 'import' || isInFunction(starts[at] ?? 0));
    }
  }
  if (texts.some((token, at) => token === 'declare' && /^(module|global)$/.test(texts[at + 1] ?? '')))
    return { ...links, mayRun: 'it declares types that the compiler reads without an import' };
  const hasExports = texts.includes('export') || texts.includes('exports');
  return hasExports ? links : { ...links, mayRun: 'it exports nothing, so it may be run or loaded as a script' };
}

/** `next` are the tokens after `import` or `require`, used as a function or an object. */
function noteLoad(links: Links, next: string[], isDeferred: boolean): void {
  const [opening, argument, afterArgument = ''] = next;
  const written = next.join('');
  const fixed = literalOf(argument);
  if (/^(\.meta)?\.main/.test(written)) links.isProgram = true;
  if (/^\.(meta\.glob|context)/.test(written))
    links.computedLoads.push(next.map(literalOf).find(Boolean)?.split(/[*{]/)[0] ?? '');
  if (opening !== '(' || DECLARES_METHOD.test(written)) return;
  if (fixed !== undefined && /^[),]$/.test(afterArgument)) links.imports.push({ specifier: fixed, isDeferred });
  else links.computedLoads.push(fixed ?? '');
}

/** `type { A }` and `{ type A, type B }`. */
function importsOnlyTypes(clause: string[]): boolean {
  if (clause[0] === 'type') return clause.length > 1 && clause[1] !== ',';
  if (clause[0] !== '{' || clause.length < 3) return false;
  return clause.every((token, at) => !/^[{,]$/.test(token) || /^(type|})$/.test(clause[at + 1] ?? ''));
}

const PYTHON_LOADERS = /^(import_module|__import__|iter_modules|walk_packages|spec_from_file_location|run_module)$/;

export function pythonLinks({ root, tokens: { texts }, importNodes, isInFunction }: ParsedFile): Links {
  const nameOf = (node: Node): string => (node.childForFieldName('name') ?? node).text;
  const topLevel = root.namedChildren;
  const typeChecking = topLevel.filter((node) => node.childForFieldName('condition')?.text.endsWith('TYPE_CHECKING'));
  const imports = importNodes.flatMap((node): ImportStatement[] => {
    const at = node.startIndex;
    const isDeferred = isInFunction(at) || typeChecking.some((block) => block.startIndex < at && at < block.endIndex);
    const names = node.childrenForFieldName('name').map(nameOf);
    const from = node.childForFieldName('module_name')?.text;
    return from ? [{ specifier: from, names, isDeferred }] : names.map((specifier) => ({ specifier, isDeferred }));
  });
  const computedLoads: string[] = [];
  for (const [at, token] of texts.entries()) {
    if (texts[at + 1] !== '(' || !PYTHON_LOADERS.test(token)) continue;
    const fixed = texts[at + 3] === ')' ? literalOf(texts[at + 2]) : undefined;
    if (fixed) imports.push({ specifier: fixed, isDeferred: true });
    else computedLoads.push('');
  }
  const acts = (node: Node): boolean =>
    /^(for|while|with)_statement$/.test(node.type) ||
    (node.type === 'expression_statement' && node.firstNamedChild?.type === 'call');
  const isRegistered = (node: Node): boolean =>
    node.type === 'decorated_definition' && /^@\w+\.\w[\w.]*\(/.test(node.firstChild?.text ?? '');
  let mayRun: string | undefined;
  if (topLevel.some(acts)) mayRun = 'it has statements of its own, so it may be run as a script';
  else if (topLevel.some(isRegistered)) mayRun = 'a decorator registers it with a framework';
  return { imports, computedLoads, isProgram: texts.includes('"__main__'), mayRun };
}

/** Annotations that only the compiler and checkers read. */
const INERT_ANNOTATION =
  /^(interface|java|Override|Deprecated|SuppressWarnings|SafeVarargs|FunctionalInterface|Nullable|Non[nN]ull|NotNull|Retention|Target|Documented|Inherited|CanIgnoreReturnValue|Getter|Setter|Data|Builder|Slf4j|\w+ArgsConstructor)$/;
const JAVA_TYPE = /^(class|interface|enum|record|annotation_type)_declaration$/;

export function javaLinks({ root, tokens: { texts } }: ParsedFile): Links {
  const types = root.namedChildren.filter(({ type }) => JAVA_TYPE.test(type));
  const links: Links = { imports: [], computedLoads: [], isProgram: false };
  const used = new Set<string>();
  let packageName = '';
  for (const [at, token] of texts.entries()) {
    const before = texts[at - 1];
    if (loadsComputedClass(texts, at)) links.computedLoads.push('');
    if (before === '.' || !isWord(token)) continue;
    const name = qualifiedNameAt(texts, at);
    if (before === 'package') packageName = name;
    else if (startsImportedName(texts, at)) links.imports.push({ specifier: name, isDeferred: false });
    // The class of a Mendix action may start in lower case.
    else if (name !== token || before === 'new' || /^\p{Lu}/u.test(token)) used.add(name);
    if (before === 'void' && token === 'main') links.isProgram = true;
    if (before === '@' && !INERT_ANNOTATION.test(token)) links.mayRun ??= `a framework may find it by @${name}`;
  }
  const declared = types.flatMap((type) => type.childForFieldName('name')?.text ?? []);
  const isPublic = types.some(({ firstChild }) => firstChild?.children.some(({ type }) => type === 'public'));
  return { ...links, java: { packageName, declared, used: [...used], isPublic } };
}

function loadsComputedClass(texts: string[], at: number): boolean {
  const isLoad = /^(forName|loadClass)$/.test(texts[at] ?? '') && texts[at - 2] !== 'Charset' && texts[at + 1] === '(';
  return isLoad && (literalOf(texts[at + 2]) === undefined || texts[at + 3] === '+');
}

function startsImportedName(texts: string[], at: number): boolean {
  return texts[at] !== 'static' && texts[texts[at - 1] === 'static' ? at - 2 : at - 1] === 'import';
}

const MOST_NAME_PARTS = 20;

function qualifiedNameAt(texts: string[], start: number): string {
  let end = start + 1;
  while (end - start < 2 * MOST_NAME_PARTS && texts[end] === '.' && (isWord(texts[end + 1]) || texts[end + 1] === '*'))
    end += 2;
  return texts.slice(start, end).join('');
}
