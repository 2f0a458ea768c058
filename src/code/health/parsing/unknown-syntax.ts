import type { Parser, Tree } from 'web-tree-sitter';
import { blanked } from '../../../platform/text.ts';
import { parse } from '../../index/chunking/syntax.ts';

/** Valid TypeScript that the grammars do not know. None of it holds a decision. */
const UNKNOWN_TO_GRAMMAR = [
  // `export type *`, `in` and `out` before a type parameter, and `&` in a JSX link.
  /(?<=export )type(?= \*)|\b(?:in )?out(?= [A-Z])|(?<=[<,] ?)in(?= [A-Z])|(?<=\w)&(?=\w{1,40}=[^=])/g,
  // An object type before a tagged template, as styled-components have it.
  /(?<=[\w)])<\{[^`<]{0,1000}\}>(?=`)/g,
  // `f<typeof import('a')>()`, as Vitest's mocks have it. The string stays, so that the import is still read.
  /\)(?=>)(?<=<typeof import\(['"][^'"]{1,200}['"]\))/g,
  /(?<=<)typeof import\((?=['"][^'"]{1,200}['"] >)/g,
];

/** A pattern can also match across strings and so break sound code, which is then parsed as it is. */
export function parseScript(text: string, parser: Parser): Tree | null {
  const parsable = withoutUnknownSyntax(text);
  const tree = parse(parsable, parser);
  if (!tree?.rootNode.hasError || parsable === text) return tree;
  const asWritten = parse(text, parser);
  const [kept, dropped] = asWritten?.rootNode.hasError === false ? [asWritten, tree] : [tree, asWritten];
  dropped?.delete();
  return kept;
}

/** Keeps every offset and line. */
function withoutUnknownSyntax(text: string): string {
  return UNKNOWN_TO_GRAMMAR.reduce((rest, pattern) => rest.replace(pattern, blanked), text);
}
