import type { Node } from 'web-tree-sitter';
import type { LoadedGrammar } from './grammars.ts';
import {
  BY_INDENTATION,
  costsByIndentation,
  type Definition,
  definitionsByPattern,
  leadsIn,
  type Outline,
} from './outline.ts';

/** Recovery from errors can take minutes on a file that is not in the language at all. */
const PARSE_PATIENCE_MS = 3000;
const HOLDS_FUNCTION = /function\b|=>|\($/;
const LAST_NAME = /([\p{L}_$][\p{L}\p{N}_$-]*)['"]?$/u;
const LONGEST_NAME = 200;

/** Undefined when the parser gives up. Stretches that do not parse are left to indentation. */
export function outlineBySyntax(
  text: string,
  lines: string[],
  grammar: LoadedGrammar,
  chunkSize: number,
): Outline | undefined {
  const deadline = performance.now() + PARSE_PATIENCE_MS;
  const tree = grammar.parser.parse(text, null, { progressCallback: (): boolean => performance.now() > deadline });
  if (!tree) {
    grammar.parser.reset();
    return undefined;
  }
  try {
    const root = tree.rootNode;
    const costs = costsByIndentation(lines);
    markBoundaries(root, 0, { lines, costs, chunkSize });
    const definitions = definitionsIn(root, text, lines, grammar);
    if (root.hasError) {
      const known = new Set(definitions.map(({ line }) => line));
      definitions.push(...definitionsByPattern(lines).filter(({ line }) => !known.has(line)));
    }
    return { costs, definitions: definitions.sort((a, b) => a.line - b.line) };
  } finally {
    tree.delete();
  }
}

interface Marking {
  lines: string[];
  costs: Uint16Array;
  chunkSize: number;
}

/** Every call into the tree is dear, so only nodes too long for one chunk are opened. */
function markBoundaries(parent: Node, depth: number, marking: Marking): void {
  if (depth === BY_INDENTATION || parent.isError) return;
  const { lines, costs, chunkSize } = marking;
  const children = parent.namedChildren;
  for (const [place, child] of children.entries()) {
    const { row, column } = child.startPosition;
    // The first child stays with its parent's header, and a comment with what it describes.
    if (place > 0 && lines[row]?.search(/\S/) === column && !leadsIn(lines[row - 1]))
      costs[row] = Math.min(costs[row] ?? depth, depth);
    const next = children[place + 1]?.startPosition.row ?? parent.endPosition.row;
    if (next - row >= chunkSize / 2) markBoundaries(child, depth + 1, marking);
  }
}

function definitionsIn(root: Node, text: string, lines: string[], grammar: LoadedGrammar): Definition[] {
  const { types, members, bindings } = grammar;
  return root.descendantsOfType([...types, ...members, ...bindings]).flatMap((node) => {
    const { type } = node;
    if (bindings.includes(type) && !isWorthNaming(node, lines[node.startPosition.row] ?? '')) return [];
    const named = nameNodeOf(node);
    const written = named ? text.slice(named.startIndex, named.endIndex) : '';
    const name = written.length <= LONGEST_NAME ? LAST_NAME.exec(written)?.[1] : undefined;
    if (!named || !name || name === 'constructor' || name === 'exports') return [];
    return { name, line: named.startPosition.row, end: node.endPosition.row, isType: types.includes(type) };
  });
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
