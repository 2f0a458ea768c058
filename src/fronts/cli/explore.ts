import { type Command, Option } from 'commander';
import { parseInput } from '../../operations/arguments.ts';
import type { Parts } from '../../operations/context.ts';
import { print } from './print.ts';
import { portArgument, stopSignal } from './serve.ts';

export interface ExploreFlags {
  port?: string;
  json?: boolean;
}

export function declareExplore(program: Command): Command {
  return program
    .command('explore')
    .summary('Show a Mendix app in the browser: flows, domain models, pages, access, the review and commits.')
    .description(
      "Serve the explorer of a Mendix app on this machine, and print its address. It follows Studio Pro's saves.",
    )
    .addOption(new Option('--port <number>', 'Default: 5051, or a free one if that is taken'))
    .addHelpText('after', '\nExample:\n  mxpert explore --workspace ./MyApp');
}

export async function explore({ port, json }: ExploreFlags, parts: Parts): Promise<void> {
  const stopped = stopSignal();
  const address = parseInput({ port: portArgument.optional() }, { port }, (name) => `--${name}`);
  const announce = (url: string): Promise<void> =>
    print(json ? JSON.stringify({ url }) : `The explorer is at ${url}\nPress Ctrl+C to stop it.`);
  await (await import('../http/serve.ts')).serveExplorer(parts, address.port, announce, stopped);
}
