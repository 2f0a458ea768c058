import type * as z from 'zod';
import type { JsonObject } from '../platform/json.ts';
import type { Context } from './context.ts';
import type { View } from './reply.ts';

/** One thing that mxpert does. Its MCP tool, CLI command, REST route and reference entry all come from this declaration. */
export interface Operation<Shape extends z.ZodRawShape = z.ZodRawShape, Result = unknown> {
  /** Absent when the operation is not offered over MCP. */
  tool?: string;
  /** The tool's name for people, which a client shows when it asks for consent. */
  title?: string;
  command: string;
  /** Method and path; by default POST and the command's name. */
  route?: string;
  /** Says when to use it. Every assistant pays for this text in every conversation. */
  description: string;
  input: Shape;
  /** The arguments that the CLI takes by position; the last one gathers the remaining words. */
  positional?: string[];
  /** Arguments that only the person at the terminal may give, such as a place to read from. */
  cliOnly?: string[];
  /** Arguments that only a REST request may give. */
  restOnly?: string[];
  /** Arguments that a tool call must give, though the other fronts have another way. */
  required?: string[];
  /** Turns the other forms of a tool call that docs/migrating.md promises into these arguments. */
  aliases?(given: JsonObject): JsonObject;
  /** Flags that are not the argument's name in kebab case. */
  flags?: Record<string, string>;
  /** What follows `mxpert` in the command's help. */
  example: string;
  readOnly: boolean;
  /** It can delete what is stored. */
  destructive?: boolean;
  /** It reads from the internet. */
  openWorld?: boolean;
  /** Whether it has an answer even on a server that was given no workspace. */
  worksWithoutWorkspace?: boolean;
  /** Its calls are left out of the figures of use. */
  isUncounted?: boolean;
  /** Its REST request may be 10 MB instead of 100 KB. */
  takesLargeInput?: boolean;
  /** Its result is a list instead of an object. */
  returnsList?: boolean;
  /** Its reply lists a merge's conflicts, so the notice of the merge need not say where to find them. */
  showsConflicts?: boolean;
  /** Present when a team's server, if one is named, runs it in this machine's place. */
  shared?: {
    /** While that server is down, this machine answers instead. */
    hasFallback?: boolean;
    /** Why these arguments cannot be sent to that server, if so. */
    refusal?(input: Input<Shape>, serverUrl: string): string | undefined;
    /** Arguments that only this machine knows. */
    localFacts?(context: Context): Promise<Record<string, unknown>>;
  };
  /** Finds the whole answer, which is what `--json` prints. */
  run(input: Input<Shape>, context: Context): Promise<Result>;
  /** Words the answer as Markdown, within the view's budget. */
  render(result: Result, input: Input<Shape>, view: View): string;
  /** Why a result that is still worth printing must not pass. The CLI says so on stderr, and exits with 2. */
  failure?(result: Result): string | undefined;
  /** Where a result can mean failure: 1 for findings that fail a build, 2 for work that was not done. */
  exitStatus?(result: Result): number;
}

/** The part of an operation that reads an app, where the rest needs the knowledge base or the code index. */
export type AppTask<Shape extends z.ZodRawShape = z.ZodRawShape, Result = unknown> = Pick<
  Operation<Shape, Result>,
  'command' | 'run'
>;

export type Input<Shape extends z.ZodRawShape> = z.output<ReturnType<typeof z.object<Shape>>>;

export function defineOperation<Shape extends z.ZodRawShape, Result>(
  operation: Operation<Shape, Result>,
): Operation<Shape, Result> {
  return operation;
}

/** Arguments that name an app or a folder of code. On the CLI, `--workspace` stands for them. */
export const WORKSPACE_ARGUMENTS = ['project_path', 'workspace'];

export const routeOf = ({ route, command }: Operation): string => route ?? `POST /${command}`;
