// A method of Java or JavaScript as a call of a function.
import type { TokenStream } from './token-stream.ts';
import type { Node } from './tree.ts';

export function methodAsCall(tokens: TokenStream, method: string, subject: string, given: Node[]): string {
  const [first, second] = given;
  const values = given.map((each) => tokens.source(each));
  if (method === 'substring' && first && second) values[1] = lengthBetween(tokens, first, second);
  // JavaScript's replaceAll takes a plain text, and nobody means one character as a regular expression.
  const isPlain = method === 'replaceAll' && first?.kind === 'string' && first.value.length === 1;
  return `${isPlain ? 'replace' : method}(${[subject, ...values].join(', ')})`;
}

/** The method substring takes an end, where the function takes a length. */
function lengthBetween(tokens: TokenStream, start: Node, end: Node): string {
  if (tokens.source(start) === '0') return tokens.source(end);
  if (start.kind === 'number' && end.kind === 'number' && Number(end.value) >= Number(start.value))
    return String(Number(end.value) - Number(start.value));
  const enclosed = (node: Node): string =>
    node.kind === 'operation' || node.kind === 'conditional' ? `(${tokens.source(node)})` : tokens.source(node);
  return `${enclosed(end)} - ${enclosed(start)}`;
}
