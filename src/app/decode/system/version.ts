// Picks from the tables of the System module what one version of Mendix has.

/** Major and minor, as one number that sorts. An unreadable version counts as the newest. */
export function releaseOf(version: string): number {
  const [, major, minor = 0] = version.match(/^(\d+)(?:\.(\d+))?/) ?? [];
  return major ? Number(major) * 1000 + Number(minor) : Number.MAX_SAFE_INTEGER;
}

const LIFETIME = /@([\d.]+)(?:-([\d.]+))?/;

/** The declarations that hold in a release, without their `@` part. */
export function existingIn(release: number, declarations: string[]): string[] {
  return declarations.flatMap((declared) => {
    const [, since, until] = declared.match(LIFETIME) ?? [];
    const isAbsent = (since && release < releaseOf(since)) || (until && release >= releaseOf(until));
    return isAbsent ? [] : declared.replace(LIFETIME, '');
  });
}

/** The rows of a table that hold in a release, each with those of its words that do. */
export function rowsIn(release: number, table: Record<string, string>): [heading: string, words: string[]][] {
  return Object.entries(table).flatMap(([declared, words]) =>
    existingIn(release, [declared]).map((heading): [string, string[]] => [
      heading,
      existingIn(release, words.match(/\S+/g) ?? []),
    ]),
  );
}
