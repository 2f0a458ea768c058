import { readFile } from 'node:fs/promises';
import type { OpenApp } from '../../app/open-app.ts';
import type { Review } from '../../app/rules/review/review.ts';
import { UserError } from '../../platform/errors.ts';
import { groupBy } from '../../platform/groups.ts';
import { packageFile } from '../../platform/paths.ts';
import { fileOf, keyOf, RECEIVER } from './data-files.ts';
import { Explorer } from './explorer.ts';
import { addressed } from './outline.ts';
import type { ViewRequest } from './views.ts';

const APP_VIEWS = ['app', 'overview', 'modules', 'access', 'review', 'upgrade', 'search'] as const;

/** The explorer as files that open from disk. The same app and review give the same files. */
export async function* siteFiles(open: OpenApp, review: Review): AsyncIterable<{ path: string; text: string }> {
  yield { path: 'index.html', text: await readFile(packageFile('dist', 'site', 'handbook.html'), 'utf8') };
  const explorer = new Explorer(open, async () => review);
  const requests: ViewRequest[] = [
    ...APP_VIEWS.map((view) => ({ view })),
    ...open.model.modules.map(({ name }) => ({ view: 'contents' as const, name })),
    ...addressed(open.model).flatMap(({ kind, qualifiedName: name }) =>
      (['element', 'relations'] as const).map((view) => ({ view, kind, name })),
    ),
  ];
  for (const [path, inFile] of groupBy(requests, fileOf)) {
    const views: Record<string, unknown> = {};
    for (const request of inFile) views[keyOf(request)] = await explorer.reply(request).catch(refusalOf);
    // As a string, since in an object literal a member named `__proto__` would set the prototype.
    yield { path, text: `${RECEIVER}(${JSON.stringify(JSON.stringify(views))});\n` };
  }
}

/** A view that this app does not have, such as the upgrade of one on the newest Mendix, says why, as on a server. */
function refusalOf(error: unknown): { error: string } {
  if (error instanceof UserError) return { error: error.message };
  throw error;
}
