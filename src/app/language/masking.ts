import { convertsText, maskLiterals, type StringLiteral } from '../../platform/secrets/index.ts';
import { isClosed, tokenize } from './syntax/lexer.ts';

/** An expression or XPath whose result goes by `name`, which may be empty. Only the inside of literals changes. */
export function maskExpression(name: string, text: string): string {
  return /['"]/.test(text) ? maskLiterals(name, text, literalsOf(text)) : text;
}

/** By tokens, not by the tree, so that a text with syntax errors loses none. What has the wrong quotes counts too. */
export function literalsOf(text: string): StringLiteral[] {
  const literals: StringLiteral[] = [];
  /** For each open parenthesis and `if`, whether what stands in it can become the result. */
  const open: boolean[] = [];
  const tokens = tokenize(text, 'xpath');
  for (const [index, token] of tokens.entries()) {
    const { kind, start, end } = token;
    const isResult = open.at(-1) ?? true;
    if (kind === 'string' || kind === 'foreign string' || kind === 'comment') {
      const hasEnd = kind === 'string' ? isClosed(token) : end - start > 1 && /["’”`/]$/.test(token.text);
      literals.push({ start: start + 1, end: end - Number(hasEnd), isResult });
    } else if (token.text === ')' || token.text === 'then') open.pop();
    else if (token.text === 'if') open.push(false);
    else if (token.text === '(') {
      const before = tokens[index - 1];
      const isCall = before?.kind === 'name' && before.end === start && !/^(then|else)$/.test(before.text);
      open.push(isResult && (!isCall || convertsText(before.text)));
    }
  }
  return literals;
}
