import type { Node, Tree } from 'web-tree-sitter';
import { grammarFor } from '../../index/chunking/grammars.ts';
import { parse } from '../../index/chunking/syntax.ts';
import { type Role, roleOfFile } from '../../index/roles.ts';
import { languageOf } from '../../sources/languages.ts';
import { type Manifest, readManifest } from '../imports/manifests.ts';
import { mentionsIn } from '../reachability/mentions.ts';
import { type FunctionMeasures, type MeasuredFunction, measureFunctions } from './functions.ts';
import { javaLinks, type Links, type ParsedFile, pythonLinks, scriptLinks } from './links.ts';
import { NODE_KINDS, type NodeKinds } from './node-kinds.ts';
import { keywordsOf, literalOf, shapeOf, tokenize, tokensBetween } from './tokens.ts';
import { parseScript } from './unknown-syntax.ts';

/** The languages that have an import graph. TypeScript and JavaScript import each other. */
export type Family = 'script' | 'java' | 'python';

/** All that is kept of a file. It depends on no other file, so it holds for as long as the file is unchanged. */
export interface FileFacts {
  path: string;
  language: string;
  role: Role;
  /** Absent if the language has no grammar. `shape` is equal for duplicates, and absent in a short function. */
  functions?: (FunctionMeasures & { shape?: string })[];
  links?: Links;
  manifest?: Manifest;
  /** Texts in it that may name a file or a class. */
  mentions: string[];
  /** Discovery leaves it out, as generated code for instance. Only what it names is of use. */
  isLeftOut?: boolean;
  /** Why some or all of it could not be judged. */
  fault?: string;
}

const FAMILIES = new Map<string, Family>([
  ['typescript', 'script'],
  ['tsx', 'script'],
  ['javascript', 'script'],
  ['java', 'java'],
  ['python', 'python'],
]);
const LINK_READERS: Record<Family, (file: ParsedFile) => Links> = {
  script: scriptLinks,
  java: javaLinks,
  python: pythonLinks,
};

/** Shorter functions are alike by chance. */
const SMALLEST_DUPLICATE = { tokens: 40, lines: 5 };
/** Each level reads the tokens of a function once more. */
const DEEPEST_DUPLICATE = 4;
/** Studio Pro writes all of an action's file but these stretches. */
const USER_CODE = /\/\/ BEGIN (?:USER|EXTRA) CODE|\/\/ END (?:USER|EXTRA) CODE/g;

export const familyOf = (language: string): Family | undefined => FAMILIES.get(language);

export async function factsOf(path: string, text: string, language: string = languageOf(path)): Promise<FileFacts> {
  const file = { path, language, role: roleOfFile(path, text, language) };
  const kinds = NODE_KINDS.get(language);
  if (!kinds) return { ...file, ...readManifest(path, text), mentions: mentionsIn(text) };
  const grammar = await grammarFor(language);
  const tree = grammar && (familyOf(language) === 'script' ? parseScript : parse)(text, grammar.parser);
  if (!tree) {
    const fault = grammar ? 'it takes too long to parse' : 'its grammar does not load';
    return { ...file, functions: [], mentions: mentionsIn(text), fault };
  }
  try {
    // A part of a string keeps the whole in memory, and a copy does not.
    return { ...file, ...structuredClone(factsOfTree(tree, text, kinds, familyOf(language))) };
  } finally {
    tree.delete();
  }
}

type TreeFacts = Pick<FileFacts, 'functions' | 'links' | 'mentions' | 'fault'>;

function factsOfTree(tree: Tree, text: string, kinds: NodeKinds, family: Family | undefined): TreeFacts {
  const root = tree.rootNode;
  // One call walks the tree inside WebAssembly, which is far cheaper than a call for each node.
  const nodes = root.descendantsOfType([...kinds.keys()]);
  const tokens = tokenize(text, nodes, kinds);
  const measured = measureFunctions(nodes, kinds, text);
  const functions = writtenByUser(measured, text).map(({ measures, start, end, depth }) => {
    if (depth >= DEEPEST_DUPLICATE || measures.length < SMALLEST_DUPLICATE.lines) return measures;
    const own = tokensBetween(tokens, start, end);
    // From the parameters on, so that modifiers and the way of declaring make no difference.
    const compared = own.slice(Math.max(0, own.indexOf('(')));
    if (own.length < SMALLEST_DUPLICATE.tokens) return measures;
    return { ...measures, shape: shapeOf(compared, keywordsOf(tree.language)) };
  });
  const outermost = measured.filter(({ depth }) => depth === 0);
  const parsed: ParsedFile = {
    root,
    tokens,
    importNodes: nodes.filter(({ type }) => kinds.get(type) === 'import'),
    isInFunction: (offset: number): boolean => outermost.some(({ start, end }) => start <= offset && offset < end),
  };
  const links = family && LINK_READERS[family](parsed);
  if (links && text.startsWith('#!')) links.isProgram = true;
  if (root.hasError)
    return { functions, links, mentions: mentionsIn(text), fault: `syntax error at line ${firstErrorLine(root)}` };
  const imported = new Set(links?.imports.map(({ specifier }) => specifier));
  const literals = tokens.texts.flatMap((token) => literalOf(token) ?? []).filter((each) => !imported.has(each));
  return { functions, links, mentions: mentionsIn(literals.join(' ')) };
}

/** In the file of a Mendix action, the functions that hold or lie in the user's code. Elsewhere, all. */
function writtenByUser(functions: MeasuredFunction[], text: string): MeasuredFunction[] {
  if (!text.slice(0, 200).includes('generated by Mendix')) return functions;
  const marks = [...text.matchAll(USER_CODE)].slice(0, 4).map(({ index }) => index);
  const [userStart = 0, userEnd = Infinity, extraStart = 0, extraEnd = 0] = marks;
  return functions.filter(
    ({ start, end }) => (start < userEnd && end > userStart) || (start < extraEnd && end > extraStart),
  );
}

function firstErrorLine(root: Node): number {
  let node = root;
  for (let inner: Node | undefined = root; inner; inner = inner.children.find(({ hasError }) => hasError)) node = inner;
  return node.startPosition.row + 1;
}
