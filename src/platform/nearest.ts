/** Edits (insert, delete, replace, swap two neighbours) from `a` to `b`; anything over `limit` is `limit + 1`. */
export function editDistance(a: string, b: string, limit: number): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const swapped = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      current[column] = Math.min(
        (previous[column] ?? 0) + 1,
        (current[column - 1] ?? 0) + 1,
        (previous[column - 1] ?? 0) + (a[row - 1] === b[column - 1] ? 0 : 1),
        swapped ? (older[column - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY,
      );
    }
    if (Math.min(...current) > limit) return limit + 1;
    [older, previous] = [previous, current];
  }
  return Math.min(previous[b.length] ?? 0, limit + 1);
}

/** The names that someone who wrote `wrong` may have meant, likeliest first. */
export function nearestNames(wrong: string, names: Iterable<string>, most: number = 3): string[] {
  const wanted = wrong.toLowerCase().slice(0, 200);
  const limit = Math.min(8, Math.max(2, Math.floor(wanted.length / 3)));
  const near: { name: string; distance: number }[] = [];
  for (const name of names) {
    const candidate = name.toLowerCase();
    const distance = editDistance(wanted, candidate, limit);
    if (distance <= limit) near.push({ name, distance });
    else if (wanted.length > 2 && candidate.includes(wanted)) near.push({ name, distance: candidate.length });
  }
  return near
    .sort((a, b) => a.distance - b.distance)
    .slice(0, most)
    .map(({ name }) => name);
}

/** A sentence for an error about a wrong name out of a short list: the nearest ones, else all of them. */
export function suggest(wrong: string, names: readonly string[]): string {
  const nearest = nearestNames(wrong, names);
  return nearest.length > 0 ? `Did you mean ${nearest.join(' or ')}?` : `Use one of: ${names.join(', ')}.`;
}

/** Case, spaces, hyphens and underscores aside. */
export function isSameName(a: string, b: string): boolean {
  const bare = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  return bare(a) === bare(b);
}
