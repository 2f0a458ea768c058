import { LRUCache } from 'lru-cache';
import { ExpressionParser } from './expression-parser.ts';
import { tokenize } from './lexer.ts';
import { LANGUAGE_NAMES } from './operators.ts';
import { OqlParser } from './oql-parser.ts';
import { NestingError, TokenStream } from './token-stream.ts';
import type { Fault, Language, Node } from './tree.ts';
import { XPathParser } from './xpath-parser.ts';

export interface Parsed {
  tree: Node;
  faults: Fault[];
  /** Whether the text nests deeper than `MAX_DEPTH`. Its tree is then empty. */
  isTooDeep: boolean;
}

const PARSERS = { expression: ExpressionParser, xpath: XPathParser, oql: OqlParser };

/** The references, the checker and the rules all read an app's expressions, and most of those occur many times. */
const recent = new LRUCache<string, Parsed>({
  maxSize: 1_000_000,
  sizeCalculation: (_: Parsed, text: string): number => text.length + 20,
});

/** Gives a tree for any text, in time that grows with its length alone. The result is shared, so never change it. */
export function parse(text: string, language: Language): Parsed {
  if (language !== 'expression') return parseAnew(text, language);
  let parsed = recent.get(text);
  if (!parsed) {
    parsed = parseAnew(text, language);
    recent.set(text, parsed);
  }
  return parsed;
}

/** Python's `$Count // 2`. */
const FLOOR_DIVISION = /^\/\/ ?[\d$@(]/;

function parseAnew(text: string, language: Language): Parsed {
  const tokens = new TokenStream(text, language);
  let tree: Node;
  try {
    tree = new PARSERS[language](tokens).parse();
  } catch (error) {
    if (!(error instanceof NestingError)) throw error;
    return { tree: { kind: 'invalid', items: [], start: 0, end: text.length }, faults: [], isTooDeep: true };
  }
  const openQuote = tokens.faults.length > 0 && language !== 'oql' && findOpenQuote(text, language);
  if (openQuote)
    return { tree: { kind: 'invalid', items: [], start: 0, end: text.length }, faults: [openQuote], isTooDeep: false };
  if (language !== 'oql') {
    for (const comment of tokens.comments) {
      const repairs = FLOOR_DIVISION.test(comment.text) ? [] : [''];
      tokens.report(comment, `${LANGUAGE_NAMES[language]} has no comments.`, ...repairs);
    }
  }
  return { tree, faults: tokens.faults, isTooDeep: false };
}

// Bounded: every repeat has a limit.
const CODE_IN_TEXT =
  /\s{0,20}(\+\s{0,20}([$@']|\w{1,30}\()|[,)]{1,9}\s{0,20}'$|\s(then|else|and|or)\s{1,20}([$@']|if\b))/;

/** A missing quote turns the code after it into text, and the text into code. The first text with code in it lacks it. */
function findOpenQuote(text: string, language: Language): Fault | undefined {
  if (text.split("'").length % 2 === 1) return undefined;
  const token = tokenize(text, language).find(
    (each) => each.kind === 'string' && CODE_IN_TEXT.test(each.text.slice(1)),
  );
  if (!token) return undefined;
  const at = 1 + token.text.slice(1).search(CODE_IN_TEXT);
  const span = { start: token.start, end: token.start + at };
  return {
    ...span,
    message: 'This text has no closing quote.',
    repairs: (): string[] => [`${token.text.slice(0, at)}'`],
  };
}

const OQL_OPENING = /^(\( )*(select .|from .|update .|delete from|insert into|with \S+ as)/i;
const XPATH_OPENING = /^(\[(?!%)|(\w+ \( )?\/\/ \w+\.\w|\w+\.\w+ \[(?!%))/;
const OPENING_CHARACTERS = 2000;

/** The language that the opening of a text makes plain, if it does. */
export function guessLanguage(text: string): Language | undefined {
  const tokens = tokenize(text.slice(0, OPENING_CHARACTERS), 'oql').filter(({ kind }) => kind !== 'comment');
  const opening = tokens.map((token) => token.text).join(' ');
  if (OQL_OPENING.test(opening)) return 'oql';
  return XPATH_OPENING.test(opening) ? 'xpath' : undefined;
}
