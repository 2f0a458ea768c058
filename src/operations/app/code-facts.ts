// The part of analyze_code that reads an app, and that a server therefore runs on its app thread.
import * as z from 'zod';
import type { AppFacts } from '../../code/health/mendix.ts';
import { UserError } from '../../platform/errors.ts';
import type { Context } from '../context.ts';
import type { AppTask, Input } from '../operation.ts';
import { openApp } from './project.ts';

const input = { mpr: z.string() };

export const codeFacts: AppTask<typeof input, AppFacts> = {
  command: 'code-facts',
  async run({ mpr }: Input<typeof input>, context: Context): Promise<AppFacts> {
    const { codeActionsOf } = await import('../../app/analysis/code-actions.ts');
    try {
      const open = await openApp(mpr, context);
      const links = open.links();
      const marketplace = links.app.modules.filter(({ fromMarketplace }) => fromMarketplace);
      const { gaps } = links.app;
      return {
        marketplaceModules: marketplace.map(({ name }) => name.toLowerCase()),
        actions: codeActionsOf(links),
        whyUnknown: gaps.length + open.graph.gaps.length > 0 ? "a part of its app's model cannot be read" : undefined,
      };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return { marketplaceModules: [], actions: [], whyUnknown: `its app cannot be read: ${error.message}` };
    }
  },
};
