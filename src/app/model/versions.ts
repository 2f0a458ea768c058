/** By their numbers, so that 10.9 is below 10.24. A number that is left out counts as 0, and a suffix for nothing. */
export function compareVersions(a: string, b: string): number {
  const [first, second] = [numbersOf(a), numbersOf(b)];
  for (let index = 0; index < Math.max(first.length, second.length); index++) {
    const difference = (first[index] ?? 0) - (second[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}

/** `[7, 17, 0]` of `7.17.0-rc5`; none if the text has no digit. */
export function numbersOf(version: string): number[] {
  const dotted = version.match(/\d[\d.]*/)?.[0] ?? '';
  return dotted.split('.').filter(Boolean).map(Number);
}
