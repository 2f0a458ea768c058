import type { ModelElement } from '../../code/sources/model-element.ts';
import type { Workspace } from '../../code/workspace.ts';
import { UserError } from '../../platform/errors.ts';
import { isTooBroad } from '../../platform/paths.ts';
import { upTo } from '../arguments.ts';
import type { Context } from '../context.ts';
import { chooseFolder } from '../workspaces.ts';

export const workspaceArgument = upTo(4000).optional().describe('Folder, if several');

/** `force` allows a home folder or a drive's root, which from then on stays allowed until its cache is cleared. */
export async function workspaceFolder(given: string | undefined, force: boolean, context: Context): Promise<string> {
  const code = await context.code();
  const folder = chooseFolder(given, context.workspaces);
  if (isTooBroad(folder) && !force && !code.status(folder)?.files) {
    throw new UserError(
      `${folder} is a home folder or the root of a drive, so it is not indexed. Name a project with --workspace, ` +
        'or index it all the same: index_codebase with force, or `mxpert index --force`.',
    );
  }
  return folder;
}

export async function openWorkspace(given: string | undefined, force: boolean, context: Context): Promise<Workspace> {
  const folder = await workspaceFolder(given, force, context);
  return (await context.code()).open(folder, async (file: string): Promise<ModelElement[]> => {
    const { modelElements } = await import('./model-elements.ts');
    return modelElements((await (await context.apps()).openAfterSave(file)).model);
  });
}
