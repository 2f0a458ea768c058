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
/** A number alone counts only after a word that no other product's name can be: not in "Java 11" or "Postgres 9.6". */
const BARE = new RegExp(
  String.raw`(?<=^|[(,] ?|\b(?:in|on|to|from|since|for|with|of|old|new|and|or|vs|is|our|my|an?|does|did|use|using|running|notes|release|issues) )(v|version )?${NUMBER}(?! ?(?:%|[kmg]b\b|m?s\b|sec|min|hour|day|million|inch))`,
  'gi',
);
const MOVE = new RegExp(
  String.raw`\b(?:to|from) ${NUMBER}(?= ?$|[,.?!]| (?:to|and|or|but|what|how|which|now|the|my|our|we|i|migration|upgrade)\b)`,
  'gi',
);
const isMajor = (major: number): boolean => major >= 5 && major <= 19;

export function askedVersions(question: string): AskedVersions {
  const named = [...question.matchAll(NAMED)].map(([, major]) => Number(major));
  const bare = [...question.matchAll(BARE)]
    .filter(([, word, , minor]) => word || minor)
    .map(([, , major]) => Number(major));
  const isAboutVersions =
    [...named, ...bare].some(isMajor) ||
    (/\b(mendix|studio pro)\b/i.test(question) && /\b(upgrad|migrat)/i.test(question));
  const moved = isAboutVersions ? [...question.matchAll(MOVE)].map(([, major]) => Number(major)) : [];
  const majors = [...new Set([...named, ...bare, ...moved])].filter(isMajor).sort((a, b) => a - b);
  const rest = question.replace(NAMED, (whole, major: string, minor: string) => {
    if (!isMajor(Number(major))) return whole;
    // A release or a move between majors is what the question is about.
    return majors.length > 1 || /\d/.test(minor)
      ? `${whole.match(/^(in|on|for|with|using) /i)?.[0] ?? ''}Mendix ${major}${minor}`
      : '';
  });
  return { majors, rest: /[\p{L}\p{N}]{3}/u.test(rest) ? rest.trim() : question };
}
