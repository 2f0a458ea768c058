/** The parts of a name in camel case, and numbers. */
const PART = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
/** Random characters make parts of two on average, and names parts of four or more. */
const LONGEST_MEAN_PART = 2.7;
const FEWEST_PARTS = 6;

/** Whether case and digits change more often than in any name or word, so that a `$` or a bracket in it is chance. */
export function isScrambled(value: string): boolean {
  if (!/^[!-~]{12,64}$/.test(value) || /["'`\\]|&\w{1,20}=/.test(value)) return false;
  const parts = value.match(PART) ?? [];
  // Short parts between underscores or dots are a name's.
  const changes = value.match(/[a-z](?=[A-Z])|[A-Za-z](?=\d)|\d(?=[A-Za-z])|[A-Z](?=[A-Z][a-z])/g) ?? [];
  const hasBothCases = /[a-z]/.test(value) && /[A-Z]/.test(value);
  const isChopped = parts.length >= FEWEST_PARTS && parts.join('').length / parts.length <= LONGEST_MEAN_PART;
  return hasBothCases && isChopped && changes.length >= 2;
}
