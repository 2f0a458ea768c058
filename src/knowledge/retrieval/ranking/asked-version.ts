/** The Mendix versions that a question names. */
export interface AskedVersions {
  /** Ascending. With several, the question is about moving to the last. */
  majors: number[];
  /** The question without the words that only pick a major. */
  rest: string;
}

const NUMBER = String.raw`(\d{1,2})((?:\.(?:\d{1,2}|x)){0,2}(?:\.\d{4,})?)(?![\w-]|\.\d)`;
const PRODUCT = '(?:mendix|mx|studio ?pro|sp|(?:desktop )?modeler)(?: (?:studio pro|runtime|version|v))?';
const NAMED = new RegExp(String.raw`(?:\b(?:in|on|for|with|using) )?\b${PRODUCT}[ -]?v?${NUMBER}`, 'gi');
/** A number alone counts only after a word that leads to a version: not in "Java 11", "Postgres 9.6" or "a price of 9.99". */
const BARE = new RegExp(
  String.raw`(?<=^|\b(?:in|on|since|old|new|the|using|running|notes|notes for|release|issues) )(v|version )?${NUMBER}(?! ?(?:%|[kmg]b\b|m?s\b|sec|min|hour|day|million|inch))`,
  'gi',
);
const MOVE = new RegExp(
  String.raw`\b(?:to|from) ${NUMBER}(?= ?$|[,.?!]| (?:to|and|or|but|what|how|which|now|the|my|our|we|i|migration|upgrade)\b)`,
  'gi',
);
const isMajor = (major: number): boolean => major >= 5 && major <= 19;
/** A number that is not called Mendix is taken for it only up to here. */
const HIGHEST_UNNAMED = 13;
const OTHER_PRODUCT =
  /\b(java|jdk|node(js)?|postgres(ql)?|android|ios|react|atlas|windows)( version)? (from|to) \d+( to \d+)?/gi;

export function askedVersions(question: string): AskedVersions {
  const named = [...question.matchAll(NAMED)].map(([, major]) => Number(major));
  const bare = [...question.matchAll(BARE)]
    .filter(([, word, , minor]) => word || minor)
    .map(([, , major]) => Number(major));
  const isAboutVersions = [...named, ...bare].some(isMajor) || /\b(upgrad|migrat)/i.test(question);
  const moved = isAboutVersions
    ? [...question.replace(OTHER_PRODUCT, '').matchAll(MOVE)].map(([, major]) => Number(major))
    : [];
  const unnamed = [...bare, ...moved].filter((major) => major <= HIGHEST_UNNAMED);
  const majors = [...new Set([...named, ...unnamed])].filter(isMajor).sort((a, b) => a - b);
  const rest = question.replace(NAMED, (whole, major: string, minor: string) => {
    if (!isMajor(Number(major))) return whole;
    // A release or a move between majors is what the question is about.
    return majors.length > 1 || /\d/.test(minor)
      ? `${whole.match(/^(in|on|for|with|using) /i)?.[0] ?? ''}Mendix ${major}${minor}`
      : '';
  });
  return { majors, rest: /[\p{L}\p{N}]{3}/u.test(rest) ? rest.trim() : question };
}
