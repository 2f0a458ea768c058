import { type ParseError, parse } from 'jsonc-parser';
import * as z from 'zod';
import { nameOf } from '../../sources/paths.ts';

const text = z.string().optional().catch(undefined);
const names = z.record(z.string(), z.unknown()).transform(Object.keys).catch([]);
const anything = z.unknown().optional();

const PACKAGE = z.object({
  name: text,
  main: text,
  module: text,
  source: text,
  types: text,
  browser: anything,
  bin: anything,
  exports: anything,
  imports: anything,
  dependencies: names,
  devDependencies: names,
  peerDependencies: names,
  optionalDependencies: names,
});

const TSCONFIG = z.object({
  extends: z.union([z.string().transform((one) => [one]), z.array(z.string())]).catch([]),
  compilerOptions: z
    .object({ baseUrl: text, paths: z.record(z.string(), z.array(z.string())).optional().catch(undefined) })
    .catch({}),
});

export type PackageJson = z.output<typeof PACKAGE>;
export type Tsconfig = z.output<typeof TSCONFIG>;

/** What is read of a file that configures a project. */
export interface Manifest {
  packageJson?: PackageJson;
  tsconfig?: Tsconfig;
  /** A Python project that installs commands is an application. */
  declaresCommands?: boolean;
}

export const PROJECT_FILE = /^(package\.json|pom\.xml|build\.gradle(\.kts)?|pyproject\.toml|setup\.(py|cfg))$/;
export const TSCONFIG_FILE = /^[tj]sconfig.*\.json$/;
const PYTHON_COMMANDS = /^\[(project|tool\.poetry)\.(gui-)?scripts\]|console_scripts/m;

export function readManifest(path: string, content: string): { manifest?: Manifest; fault?: string } {
  const name = nameOf(path);
  if (/^(pyproject\.toml|setup\.cfg)$/.test(name))
    return { manifest: { declaresCommands: PYTHON_COMMANDS.test(content) } };
  const mayBeExtended = name.endsWith('.json') && content.includes('"compilerOptions"');
  if (name !== 'package.json' && !TSCONFIG_FILE.test(name) && !mayBeExtended) return {};
  const errors: ParseError[] = [];
  try {
    const json: unknown = parse(content, errors, { allowTrailingComma: true });
    const manifest =
      name === 'package.json' ? { packageJson: PACKAGE.parse(json) } : { tsconfig: TSCONFIG.parse(json) };
    return { manifest, fault: errors.length > 0 ? 'it is not valid JSON' : undefined };
  } catch {
    return { fault: 'it is not a JSON object' };
  }
}

export function dependenciesOf(json: PackageJson): string[] {
  return [...json.dependencies, ...json.devDependencies, ...json.peerDependencies, ...json.optionalDependencies];
}

/** Every path under any condition of an `exports`, `imports`, `bin` or `browser` field. */
export function targetsIn(field: unknown): string[] {
  if (typeof field === 'string') return [field];
  return typeof field === 'object' && field !== null ? Object.values(field).flatMap(targetsIn) : [];
}
