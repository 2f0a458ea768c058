import type { Context } from '../context.ts';
import { defineOperation, type Input } from '../operation.ts';
import { openWorkspace, workspaceArgument } from './shared.ts';

interface Cleared {
  workspace: string;
  cacheFolder: string;
}

const input = { workspace: workspaceArgument };
type Arguments = Input<typeof input>;

export const clearCache = defineOperation({
  tool: 'clear_cache',
  title: 'Clear index',
  command: 'clear-cache',
  description: "Delete the workspace's search index. Documentation and learned knowledge are kept.",
  input,
  example: 'clear-cache --workspace ./MyApp',
  readOnly: false,
  destructive: true,
  async run({ workspace: given }: Arguments, context: Context): Promise<Cleared> {
    const opened = await openWorkspace(given, true, context);
    await opened.clear();
    const { workspace, cacheFolder } = opened.status();
    return { workspace, cacheFolder };
  },
  render: ({ workspace, cacheFolder }: Cleared): string =>
    `Cleared the index of ${workspace}, kept in ${cacheFolder}. The next search builds it again.`,
});
