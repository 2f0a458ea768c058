import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { messageOf, UserError } from '../../../platform/errors.ts';
import { withoutCredentials } from '../../../platform/network.ts';
import type { Settings } from '../../../platform/settings.ts';
import { brief } from '../../../platform/text.ts';
import { DOCS_SITE } from '../../model/page.ts';
import { folderOrigin } from './folder.ts';
import { gitOrigin } from './git.ts';
import type { Origin, ReadOutcome, ReadRequest } from './reader.ts';

const DOCS_REPOSITORY = 'https://github.com/mendix/docs.git';
// Bounded: only the command line and the settings name a place.
// Bounded: an address from the settings or the command line.
const GIT_ADDRESS =
  /^(git(\+\w+)?|ssh):\/\/|^[\w.-]+@[\w.-]+:|^https?:\/\/([^#]*(\.git\/?|\/_git\/[^#]+)|(github\.com|gitlab\.com|bitbucket\.org)\/[^/]+\/[^/#]+\/?)(#.*)?$/;

/** What a folder, a git URL or a site's address stands for. No place means the official documentation. */
export async function originOf(place: string | undefined, settings: Settings): Promise<Origin> {
  if (place === undefined) return gitThenSite(DOCS_REPOSITORY, DOCS_SITE, settings);
  if (GIT_ADDRESS.test(place)) return gitOrigin(place, settings);
  if (/^https?:\/\//i.test(place) && URL.canParse(place))
    return (await import('./site.ts')).siteOrigin(place, settings);
  if (/^file:\/\//i.test(place)) {
    const path = fileURLToPath(place);
    return isBareRepository(path) || existsSync(join(path, '.git')) ? gitOrigin(place, settings) : folderOrigin(path);
  }
  if (/^\w{2,}:\/\//.test(place))
    throw new UserError(`${brief(withoutCredentials(place))} is not a folder, a git URL or a site's address.`);
  return isBareRepository(place) ? gitOrigin(pathToFileURL(resolve(place)).href, settings) : folderOrigin(place);
}

function isBareRepository(path: string): boolean {
  return existsSync(join(path, 'HEAD')) && existsSync(join(path, 'objects'));
}

/** One origin with two ways in, which give the same pages. Git is faster, but many users lack it or cannot reach it. */
export function gitThenSite(repository: string, site: string, settings: Settings): Origin {
  async function* read(request: ReadRequest): AsyncIterable<ReadOutcome> {
    try {
      yield* gitOrigin(repository, settings).read(request);
    } catch (gitError) {
      const { siteOrigin } = await import('./site.ts');
      try {
        yield* siteOrigin(site, settings).read(request);
      } catch (siteError) {
        const causes = `By git: ${messageOf(gitError)}\nBy the site: ${messageOf(siteError)}`;
        throw new UserError(
          `The documentation could not be read.\n${causes}\nA copy on disk works too: mxpert harvest --from FOLDER.`,
        );
      }
      yield { kind: 'warning', where: repository, what: `The site was read instead. ${messageOf(gitError)}` };
    }
  }
  return { key: `${site}/`, name: 'the official documentation', read };
}
