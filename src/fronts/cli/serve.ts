import { type Command, Option } from 'commander';
import * as z from 'zod';
import { parseInput } from '../../operations/arguments.ts';
import type { Parts } from '../../operations/context.ts';
import { UserError } from '../../platform/errors.ts';
import { shutdown } from '../../platform/shutdown.ts';

export interface ServeFlags {
  http?: boolean;
  port?: string;
  host?: string;
}

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function declareServe(program: Command): Command {
  return program
    .command('serve')
    .summary('Serve MCP over stdio, or with --http REST, MCP, the dashboard and the explorer.')
    .description(
      'Serve MCP over stdio, which is also what no command means when stdin is not a terminal. With --http, serve REST, MCP, the dashboard and the explorer.',
    )
    .addOption(new Option('--http', 'Serve over HTTP'))
    .addOption(new Option('--port <number>', 'Default: PORT, else 5050'))
    .addOption(new Option('--host <address>', 'Default: 127.0.0.1. Any other than loopback needs MXPERT_TOKEN'))
    .addHelpText('after', '\nExample:\n  mxpert serve --http --workspace ./MyApp');
}

export const portArgument = z.coerce.number().int().min(0).max(65_535);

/** Settles at the first signal. A second one ends the process at once. */
export async function stopSignal(): Promise<void> {
  await new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.once(signal, resolve);
  });
  shutdown.abort();
}

/** Serves until the client hangs up or a signal comes. */
export async function serve({ http, port, host }: ServeFlags, parts: Parts): Promise<void> {
  const stopped = stopSignal();
  if (!http) {
    if (port !== undefined || host !== undefined) throw new UserError('--port and --host go with --http.');
    await (await import('../mcp/stdio.ts')).serveOverStdio(parts, stopped);
    return;
  }
  const shape = { port: portArgument, host: z.string().trim().min(1) };
  const address = parseInput(
    shape,
    { port: port ?? parts.settings.port, host: host ?? '127.0.0.1' },
    (name) => `--${name}`,
  );
  await (await import('../http/serve.ts')).serveOverHttp(parts, address, stopped);
}
