import type { Node, Parser, Tree } from 'web-tree-sitter';
import type { Defines, LoadedGrammar } from './grammars.ts';
import {
  BY_INDENTATION,
  costsByIndentation,
  type Definition,
  definitionsByPattern,
  leadsIn,
  type Outline,
} from './outline.ts';

/** Recovery from errors can take minutes on a file that is not in the language at all. */
const PARSE_TIMEOUT_MS = 3000;
/** Watching the clock slows the parser, and a text this short does not need it. */
const ALWAYS_QUICK = 30_000;
/** Across the grammars: bodies of types, wrappers around a declaration, and selectors. */
const HOLDS_DECLARATIONS =
  /_body|^body_|declaration_list$|^(export|expression|if|try|media|supports|keyframes)_statement$|^(lexical|variable|ambient|type|const|var)_declaration$|namespace_|^(decorated_definition|internal_module|statement_block|block|else_clause|object|var_spec_list|impl_item|mod_item|singleton_class|rule_set)$|selectors?$/;
const BODY = /body|block$|(declaration|accessor)_list$|^compound_statement$/;
const CUSTOM_PROPERTY = /^\s*(--[\w-]{1,200})\s*:/;
const HOLDS_FUNCTION = /function\b|=>|\($/;
// Bounded: by LONGEST_NAME.
const LAST_NAME = /([\p{L}_$][\p{L}\p{N}_$-]*[!?]?)['"]?$/u;
const LONGEST_NAME = 200;
const LONGEST_HEADER = 300;

/** Undefined when the parser gives up. Stretches that do not parse are left to indentation. */
export function outlineBySyntax(
  text: string,
  lines: string[],
  grammar: LoadedGrammar,
  chunkSize: number,
): Outline | undefined {
  const tree = parse(text, grammar.parser);
  if (!tree) return undefined;
  try {
    const walk = new Walk(text, lines, grammar, chunkSize);
    walk.visit(tree.rootNode, 0, true);
    const { costs, definitions } = walk;
    if (tree.rootNode.hasError) {
      const known = new Set(definitions.map(({ line }) => line));
      definitions.push(...definitionsByPattern(lines).filter(({ line }) => !known.has(line)));
    }
    return { costs, definitions: definitions.sort((a, b) => a.line - b.line) };
  } finally {
    tree.delete();
  }
}

export function parse(text: string, parser: Parser): Tree | null {
  const deadline = performance.now() + PARSE_TIMEOUT_MS;
  const isLate = (): boolean => performance.now() > deadline;
  const tree = parser.parse(text, null, text.length > ALWAYS_QUICK ? { progressCallback: isLate } : {});
  if (!tree) parser.reset();
  return tree;
}

/** Calls into the syntax tree are slow, so the walk opens only nodes that are too long for a chunk or may hold declarations. */
class Walk {
  readonly costs: Uint16Array;
  readonly definitions: Definition[] = [];
  readonly #text: string;
  readonly #lines: string[];
  readonly #grammar: LoadedGrammar;
  readonly #chunkSize: number;

  constructor(text: string, lines: string[], grammar: LoadedGrammar, chunkSize: number) {
    this.costs = costsByIndentation(lines);
    this.#text = text;
    this.#lines = lines;
    this.#grammar = grammar;
    this.#chunkSize = chunkSize;
  }

  /** `declares` is false inside a function. */
  visit(parent: Node, depth: number, declares: boolean): void {
    if (depth === BY_INDENTATION) return;
    const children = parent.namedChildren;
    const headerEnd = depth > 0 && !BODY.test(parent.type) ? this.#bodyOnOwnLine(children.at(-1)) : -1;
    let unitStart = parent.startPosition.row;
    for (const [place, child] of children.entries()) {
      const { row, column } = child.startPosition;
      const { type } = child;
      const line = this.#lines[row] ?? '';
      // The first child and all up to an opening brace stay with the header, and a comment with what it describes.
      const isAttached = place === 0 || row <= headerEnd || leadsIn(this.#lines[row - 1]);
      if (!isAttached && line.search(/\S/) === column) {
        this.costs[row] = Math.min(this.costs[row] ?? depth, depth);
        unitStart = row;
      }
      if (type === 'ERROR' || type.endsWith('comment')) continue;
      const defines = this.#grammar.defines.get(type);
      const property = defines === 'property' ? CUSTOM_PROPERTY.exec(line)?.[1] : undefined;
      if (property) this.definitions.push({ name: property, line: row, end: row, isType: false });
      else if (defines && defines !== 'property') this.#define(child, defines);
      const holds = defines === 'type' || (declares && HOLDS_DECLARATIONS.test(type));
      const isValue = declares && defines === 'binding';
      const end = children[place + 1]?.startPosition.row ?? parent.endPosition.row;
      if (holds || isValue || (end > row && end - unitStart >= this.#chunkSize))
        this.visit(child, depth + 1, holds || isValue);
    }
  }

  /** The line of a body's opening brace, if it starts that line; else -1. */
  #bodyOnOwnLine(last: Node | undefined): number {
    if (!last) return -1;
    const { row, column } = last.startPosition;
    const line = this.#lines[row] ?? '';
    return line[column] === '{' && line.search(/\S/) === column && BODY.test(last.type) ? row : -1;
  }

  #define(node: Node, defines: Defines): void {
    if (
      defines === 'binding' &&
      !isWorthNaming(node, this.#lines[node.startPosition.row]?.slice(0, LONGEST_HEADER) ?? '')
    )
      return;
    const named = nameNodeOf(node);
    const written = named ? this.#text.slice(named.startIndex, named.endIndex) : '';
    const name = written.length <= LONGEST_NAME ? LAST_NAME.exec(written)?.[1] : undefined;
    if (!named || !name || name === 'constructor' || name === 'exports') return;
    this.definitions.push({
      name,
      line: named.startPosition.row,
      end: node.endPosition.row,
      isType: defines === 'type',
    });
  }
}

function nameNodeOf(node: Node): Node | null {
  if (node.type.endsWith('_name')) return node;
  const owner = node.type === 'field_declaration' ? (node.childForFieldName('declarator') ?? node) : node;
  return (
    owner.childForFieldName('name') ??
    owner.childForFieldName('left') ??
    owner.childForFieldName('key') ??
    owner.childForFieldName('property')
  );
}

function isWorthNaming(binding: Node, line: string): boolean {
  if (/^\S/.test(line)) return !/\brequire\(/.test(line);
  if (!HOLDS_FUNCTION.test(line)) return false;
  const value = binding.childForFieldName('value') ?? binding.childForFieldName('right');
  return value?.type.includes('function') ?? false;
}
