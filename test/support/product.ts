import { spawn } from 'node:child_process';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { packageFile } from '../../src/platform/paths.ts';

export const BIN = packageFile('dist', 'mxpert.cjs');
/** Where tests and benchmarks keep the real model. */
export const MODELS = packageFile('.cache', 'models');

export type Env = { MXPERT_HOME: string } & Record<string, string>;

/** The environment of a product under test: none of the developer's own settings, even in a benchmark, and offline unless told otherwise. */
export function productEnv(env: Env) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(MXPERT_|LOG_LEVEL)/.test(name));
  return { ...Object.fromEntries(inherited), MXPERT_OFFLINE: '1', HARVEST_AUTO_RUN: 'false', ...env } as Env;
}

export function startCli(args: string[], env: Env, cwd?: string) {
  const child = spawn(process.execPath, [BIN, ...args], { env: productEnv(env), cwd });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const finished = new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (status) => resolve({ status, ...output })),
  );
  return { child, output, finished };
}

export function cli(args: string[], env: Env, cwd?: string) {
  const { child, finished } = startCli(args, env, cwd);
  child.stdin.end();
  return finished;
}

/** The JSON that a command prints. It must succeed. */
export async function cliJson(args: string[], env: Env, cwd?: string) {
  const { status, stdout, stderr } = await cli([...args, '--json'], env, cwd);
  if (status !== 0) throw new Error(`mxpert ${args.join(' ')} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** The official client, connected to the built server. Close it when done. */
export async function connect(env: Env, args: string[] = [], options?: ConstructorParameters<typeof Client>[1]) {
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [BIN, 'serve', ...args],
    env: productEnv(env),
    stderr: 'ignore',
  });
  const client = new Client({ name: 'test', version: '1' }, options);
  await client.connect(transport);
  const call = async (name: string, input: Record<string, unknown> = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return { text: content.map((part) => (part.type === 'text' ? part.text : '')).join(''), isError: isError === true };
  };
  return { client, call, pid: transport.pid, close: () => client.close() };
}
