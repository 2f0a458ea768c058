// The functions of other languages whose counterpart in Mendix works differently. Each is rewritten only where both agree.
import { quoted } from '../syntax/lexer.ts';
import type { Language, Node } from '../syntax/tree.ts';
import { isNumber, type Type } from '../types.ts';

export interface Argument {
  node: Node;
  type: Type;
  /** In parentheses where it has operators. */
  text: string;
}

interface FalseFriend {
  /** A sentence on what Mendix has instead. */
  difference: string;
  rewrite?(given: Argument[], name: string): string | undefined;
}

const called = (name: string, values: (Argument | string)[]): string =>
  `${name}(${values.map((value) => (typeof value === 'string' ? value : value.text)).join(', ')})`;

const CONCAT: FalseFriend = {
  difference: 'Texts are joined with +, which adds numbers up.',
  rewrite: (given: Argument[]): string | undefined =>
    given.slice(0, 2).every(({ type }) => isNumber(type)) ? undefined : given.map(({ text }) => text).join(' + '),
};

const EXPRESSION: Record<string, FalseFriend> = {
  'concat concatenate': CONCAT,
  replace: {
    difference: 'replaceAll takes a regular expression, not a plain text.',
    rewrite([subject, sought, ...rest]: Argument[]): string | undefined {
      if (!subject || sought?.node.kind !== 'string') return undefined;
      const { value } = sought.node;
      // A longer text with these marks may be meant as a regular expression already.
      if (value.length > 1 && /[\\^$*+?()[\]{}|]/.test(value)) return undefined;
      return called('replaceAll', [subject, quoted(value.replace(/[\\^$*+?()[\]{}|.]/g, '\\$&')), ...rest]);
    },
  },
  'substring substr slice mid': {
    difference: 'substring takes a start, counted from 0, and a length.',
    rewrite(given: Argument[], name: string): string | undefined {
      const isAlike = /^(Substring|subString)$/.test(name) || given[1]?.text === '0';
      return isAlike && !given[2]?.text.startsWith('-') ? called('substring', given) : undefined;
    },
  },
  'isempty empty isnotempty notempty': {
    difference: "Compare with empty, and a text with '' too.",
    rewrite([value, more]: Argument[], name: string): string | undefined {
      if (!value || more || value.type.kind === 'unknown') return undefined;
      const [operator, joiner] = /not/i.test(name) ? ['!=', ' and '] : ['=', ' or '];
      const blanks = value.type.kind === 'String' ? ['empty', "''"] : ['empty'];
      return blanks.map((blank) => `${value.text} ${operator} ${blank}`).join(joiner);
    },
  },
  'instr locate': { difference: 'find counts from 0, and gives -1 for a text that is not there.' },
  'match regexmatch': { difference: 'isMatch tests the whole text, not a part of it.' },
  'ltrim rtrim': { difference: 'trim works on both ends.' },
  tofixed: { difference: 'round gives a number, and formatDecimal a text.' },
  'datediff daysdiff': { difference: 'daysBetween and its like give a Decimal that is never negative.' },
  dateadd: { difference: 'Each unit has a function of its own, such as addDays.' },
  'getmonth getday': { difference: 'formatDateTime gives a part of a date, and counts months and days from 1.' },
};

const XPATH: Record<string, FalseFriend> = {
  'lower upper lower-case upper-case tolowercase touppercase': {
    difference: 'Whether a comparison heeds case is up to the database.',
  },
};

const OQL: Record<string, FalseFriend> = {
  concat: CONCAT,
  'date_format to_char': {
    difference: "DATEFORMAT takes a pattern as Java writes it, such as 'yyyy-MM-dd'.",
    rewrite: (given: Argument[]): string | undefined =>
      /^'(yyyy|MM|dd|[-/. ])+'$/.test(given[1]?.text ?? '') ? called('DATEFORMAT', given) : undefined,
  },
};

const TABLES: Record<Language, Record<string, FalseFriend>> = { expression: EXPRESSION, xpath: XPATH, oql: OQL };

export function falseFriend(language: Language, name: string): FalseFriend | undefined {
  return Object.entries(TABLES[language]).find(([names]) => names.split(' ').includes(name.toLowerCase()))?.[1];
}
