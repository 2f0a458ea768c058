// Whole phrases of other languages. Each draws several faults from a parser, where one message and one repair serve better.
import { quoted } from './syntax/lexer.ts';
import type { Fault, Language } from './syntax/tree.ts';

interface Idiom {
  /** Every repeat in it has a limit. */
  pattern: RegExp;
  message: string;
  /** Gives none where the meaning is not sure. */
  repair?(...groups: string[]): string | undefined;
}

const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
const shifted = (token: string, sign: string, count: string, unit: string): string =>
  quoted(`${token} ${sign} ${count} * [%${capitalized(unit)}Length%]`);

const EXPRESSION: Idiom[] = [
  {
    pattern: /\bnew Date\(\)|\b(?:Local)?Date(?:Time)?\.(?:Utc)?[Nn]ow(?:\(\))?/g,
    message: 'The present moment is a token.',
    repair: (): string => '[%CurrentDateTime%]',
  },
  {
    pattern: /(?<!\[)%(\w{1,40})%/g,
    message: 'A token stands in brackets.',
    repair: (name: string): string => `[%${name}%]`,
  },
  {
    pattern: /(\$[\w/.]{1,200}) ?(?:([-+*])= ?(?=([\w$/.]{1,200}$)?)|([-+])\4)/g,
    message: 'An expression only gives a value. A Change variable activity stores it.',
    repair(variable: string, assigned: string, loneValue: string, stepped: string): string | undefined {
      if (stepped) return `${variable} ${stepped} 1`;
      // `$a *= 1 + 2` is not `$a * 1 + 2`.
      return assigned === '+' || loneValue ? `${variable} ${assigned} ` : undefined;
    },
  },
  { pattern: /\[ ?\]/g, message: 'A list without objects equals empty.', repair: (): string => 'empty' },
  {
    pattern:
      /(?:\$\w{1,200}\[\w{1,20}\]|\b(?:head|first|last|tail|sum|avg|average|filter|sort)\(\$[\w/.]{1,200}\))(?:\/[\w.]{1,200})?/g,
    message:
      'An expression cannot pick from a list or add it up. Use a List operation or an Aggregate list activity first.',
  },
  {
    pattern: /\{([^{}]{1,500})\}\s{0,40}else\s{0,40}\{([^{}]{1,500})\}/g,
    message: 'A choice is written as if … then … else.',
    repair: (result: string, otherwise: string): string => `then ${result.trim()} else ${otherwise.trim()}`,
  },
  {
    pattern: /`([^`]{0,500})`/g,
    message: 'Text stands between single quotes, and is joined to a value with +.',
    repair(template: string): string {
      const parts = template
        .split(/\$\{([\w./]{1,200})\}/)
        .flatMap((part, index) => (index % 2 === 1 ? `$${part}` : part ? quoted(part) : []));
      // Without a text among the first two, numbers would be added up.
      const isText = parts.slice(0, 2).some((part) => part.startsWith("'"));
      return (isText ? parts : ["''", ...parts]).join(' + ');
    },
  },
  {
    pattern: /(?<![\w.])(\d{1,20}) ?(<=?) ?(\$[\w/.]{1,200}) ?(<=? ?\d{1,20})/g,
    message: 'Comparisons cannot be chained.',
    repair: (low: string, first: string, value: string, second: string): string =>
      `${low} ${first} ${value} and ${value} ${second}`,
  },
  {
    pattern: /(?<![\w$/.])(\w{1,100}\.\w{1,100})\/(\w{1,100})(?![\w./])/g,
    message: 'A value of an enumeration follows a dot.',
    repair: (enumeration: string, value: string): string => `${enumeration}.${value}`,
  },
];

const TOKEN_SHIFT: Idiom = {
  pattern: /'(\[%\w{1,40}%\]) ?([-+]) ?(\d{1,9})(?: ?\*)? ?(second|minute|hour|day|week|month|year)s?'/gi,
  message: 'A period is a number times a token such as [%DayLength%].',
  repair: shifted,
};

const XPATH: Idiom[] = [
  TOKEN_SHIFT,
  { pattern: /^\/(?=\w)/g, message: 'A whole query starts with two slashes.', repair: (): string => '//' },
  {
    pattern: /(?<=\])\[(?:\d{1,9}|last\(\))\]/g,
    message: 'XPath has no positions here. Set the range on the retrieve.',
  },
  {
    pattern: /(?<=\])\s{0,9}(?:order by|sort by|limit) [\w ,.]{1,200}/gi,
    message: 'Sorting and range are set on the retrieve, not in XPath.',
  },
];

const OQL: Idiom[] = [
  TOKEN_SHIFT,
  {
    pattern:
      /\b(now\(\)|getdate\(\)|current_date|current_timestamp) ?([-+]) ?interval '?(\d{1,9})'? (second|minute|hour|day|week|month|year)s?'?/gi,
    message: 'OQL has no INTERVAL. A moment is worked out from tokens.',
    repair: (now: string, sign: string, count: string, unit: string): string =>
      shifted(/_date/i.test(now) ? '[%BeginOfCurrentDay%]' : '[%CurrentDateTime%]', sign, count, unit),
  },
  {
    pattern: /\[(\w{1,100})\](?:\.\[(\w{1,100})\])?|`(\w{1,100})`/g,
    message: 'A name that needs quotes gets double ones.',
    repair: (...parts: string[]): string =>
      parts
        .filter(Boolean)
        .map((part) => `"${part}"`)
        .join('.'),
  },
  {
    pattern: /(!?)= ?empty\b/gi,
    message: 'In OQL no value is NULL.',
    repair: (not: string): string => (not ? 'IS NOT NULL' : 'IS NULL'),
  },
  {
    pattern: / nulls (?:first|last)\b/gi,
    message: 'Where NULL is sorted is up to the database.',
  },
  {
    pattern: /\b(contains|starts-?with|ends-?with)\(([\w./"]{1,200}), ?'([^']{0,200})'\)/gi,
    message: 'OQL matches a text with LIKE.',
    repair: (test: string, value: string, text: string): string =>
      `${value} LIKE '${/^s/i.test(test) ? '' : '%'}${text.replace(/[%_\\]/g, '\\$&')}${/^e/i.test(test) ? '' : '%'}'`,
  },
];

const IDIOMS: Record<Language, Idiom[]> = { expression: EXPRESSION, xpath: XPATH, oql: OQL };
const MOST_MATCHES = 20;

/** The faults, with one in place of all that touch an idiom. An idiom that draws no fault is none. */
export function withIdioms(text: string, language: Language, faults: Fault[]): Fault[] {
  let merged = faults;
  for (const { pattern, message, repair } of faults.length > 0 ? IDIOMS[language] : []) {
    for (const match of [...text.matchAll(pattern)].slice(0, MOST_MATCHES)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const touches = (fault: Fault): boolean => fault.start < end && fault.end > start;
      if (!merged.some((fault) => touches(fault) && fault.start >= start)) continue;
      const repairs = (): string[] => [repair?.(...match.slice(1).map((group) => group ?? '')) ?? []].flat();
      merged = [...merged.filter((fault) => !touches(fault)), { start, end, message, repairs }];
    }
  }
  return merged;
}
