import { compareVersions, majorOf } from '../model/versions.ts';
import type { SearchScope } from '../retrieval/ranking/scope.ts';
import type { Result } from '../retrieval/results.ts';

/** The version that an answer is for. */
export type TargetVersion = Pick<SearchScope, 'version' | 'isAppVersion'>;

export function scopeNotices({ version, fallbackMajor, isAppVersion }: SearchScope): string[] {
  if (version === undefined) return [];
  const asked = `Mendix ${majorOf(version)}${isAppVersion ? ", the version of this workspace's app" : ''}`;
  if (fallbackMajor === undefined) return [`Answered for ${asked}.`];
  return [`No documentation is held for ${asked}; fell back to Mendix ${fallbackMajor}.`];
}

/** What came later must not pass for something that the asker can use now. */
export function markLater(result: Result, { version }: TargetVersion): Result {
  const lowest = result.mendixVersion.match(/^\d+(?:\.\d+)*/)?.[0];
  const later = [result.release?.version, result.introducedIn, lowest].find(
    (needed) => needed !== undefined && version !== undefined && compareVersions(needed, version) > 0,
  );
  return later ? { ...result, laterVersion: later } : result;
}

export function resultNotices(results: Result[], { version, isAppVersion }: TargetVersion): string[] {
  const asked = isAppVersion ? `this app's ${version}` : `the ${version} asked about`;
  return results.flatMap((result, at) => [
    ...(result.laterVersion
      ? [`Result ${at + 1} ${relationTo(result)} Mendix ${result.laterVersion}, which is later than ${asked}.`]
      : []),
    ...(result.deprecated
      ? [`Result ${at + 1} is deprecated: Mendix marks "${result.title.split(' > ', 1)}" so.`]
      : []),
  ]);
}

function relationTo({ origin, release, introducedIn, laterVersion }: Result): string {
  if (release) return 'is from the release notes of';
  if (introducedIn === laterVersion) return 'describes something that came in';
  return origin === 'docs' ? 'is for' : 'needs';
}
