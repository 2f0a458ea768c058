const UNITS = [
  'ms|(?:milli)?seconds?|secs?|minutes?|mins?|hours?|days?|weeks?|months?|years?',
  '[kKmMgG][bB]|bytes|characters|digits|decimals|pixels',
  'objects|records|rows|items|users|files',
].join('|');

/** What makes a number a name, as in `Data Grid 2 rows` and `error 401 users cannot sign in`. */
const NAMING = '\\s[A-Z][a-z]{1,20}|\\b(?:[Ee]rror|[Ss]tatus|code|HTTP|http|port|[Tt]icket)';
const AMOUNT = new RegExp(`(?<![\\w.,-]|(?:${NAMING}) )\\d[\\d,.]{0,12} (?=(?:${UNITS})\\b)`, 'g');

/** The number in `every 45 minutes` is the asker's own: the page that answers lacks it, and an example has it by chance. */
export function withoutAmounts(text: string): string {
  return text.replace(AMOUNT, '');
}
