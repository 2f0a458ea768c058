import { AtRule, type ChildNode, CssSyntaxError, type Declaration, type Node, Root, Rule } from 'postcss';
import { parse } from 'postcss-scss';
import { blanked } from '../../../platform/text.ts';

/** One SCSS or CSS file. */
export interface Sheet {
  path: string;
  text: string;
  /** Of a file with a fault, the top-level statements that do parse. */
  root: Root;
  faults: { line: number; reason: string }[];
  rules: Rule[];
  declarations: Declaration[];
  atRules: AtRule[];
}

const MAX_NESTING = 256;

export function parseSheet(path: string, text: string): Sheet {
  const whole = tryParse(text);
  const { root, faults } = whole instanceof Root ? { root: whole, faults: [] } : salvage(text, whole);
  const sheet: Sheet = { path, text, root, faults, rules: [], declarations: [], atRules: [] };
  root.walk((node) => {
    if (node.type === 'rule') sheet.rules.push(node);
    else if (node.type === 'decl') sheet.declarations.push(node);
    else if (node.type === 'atrule') sheet.atRules.push(node);
  });
  return sheet;
}

type Fault = Sheet['faults'][number];

function tryParse(text: string): Root | Fault {
  try {
    // A source map named in a comment would otherwise be read from disk.
    const root = parse(text, { map: false });
    const tooDeep = nodeAtDepth(root.nodes, MAX_NESTING);
    return tooDeep ? { line: lineOf(tooDeep), reason: `Nested deeper than ${MAX_NESTING} levels` } : root;
  } catch (error) {
    if (error instanceof CssSyntaxError) return { line: error.line ?? 1, reason: error.reason };
    // The parser gives way to some input, such as a lone quote after an interpolation, without an error of its own.
    return { line: 1, reason: 'Unreadable syntax' };
  }
}

function nodeAtDepth(nodes: ChildNode[], depth: number): ChildNode | undefined {
  if (depth === 0 || nodes.length === 0) return nodes[0];
  return nodeAtDepth(
    nodes.flatMap((node) => ('nodes' in node && node.nodes) || []),
    depth - 1,
  );
}

/** Parses each top-level statement by itself, taking an unindented line after a `;` or `}` for the start of one. */
function salvage(text: string, fault: Fault): Pick<Sheet, 'root' | 'faults'> {
  const root = new Root();
  let linesBefore = 0;
  for (const statement of withoutComments(text).split(/^(?=[^\s}])(?<=[;}]\s*)|^(?=@(?:import|use)\b)/m)) {
    const parsed = tryParse(statement);
    if (parsed instanceof Root) {
      parsed.walk(({ source }) => {
        if (source?.start) source.start.line += linesBefore;
      });
      root.append(parsed.nodes);
    }
    linesBefore += breaksIn(statement);
  }
  return { root, faults: [fault] };
}

/** As in CSS, a string that is never closed ends with its line. */
const STRING_URL_OR_COMMENT =
  /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|url\([^)\n]*\)?|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*/g;

/** Every other character keeps its place, here and in `codeOnly`. */
export function withoutComments(text: string): string {
  return text.replace(STRING_URL_OR_COMMENT, (match) => (match.startsWith('/') ? blanked(match) : match));
}

/** Without comments, strings and URLs. */
export const codeOnly = (text: string): string => text.replace(STRING_URL_OR_COMMENT, blanked);

export const breaksIn = (text: string): number => text.split('\n').length - 1;
export const lineOf = (node: Node): number => node.source?.start?.line ?? 1;

/** A declaration's value as it was written, so that `lineWithin` can count its lines. */
export const writtenValue = ({ raws, value }: Declaration): string => raws.value?.raw ?? value;

export function lineWithin(declaration: Declaration, offset: number): number {
  return lineOf(declaration) + breaksIn((declaration.raws.between ?? '') + writtenValue(declaration).slice(0, offset));
}

export const isVariable = ({ prop }: Declaration): boolean => /^(\$|--)/.test(prop);

/** The blocks around a node, innermost first. */
export function enclosing({ parent }: Node): (Rule | AtRule)[] {
  return parent instanceof Rule || parent instanceof AtRule ? [parent, ...enclosing(parent)] : [];
}

export const isKeyframe = (rule: Rule): boolean =>
  enclosing(rule).some((outer) => outer.type === 'atrule' && outer.name.endsWith('keyframes'));
