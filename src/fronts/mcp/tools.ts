import type {
  CallToolRequest,
  CallToolResult,
  InputRequiredResult,
  Server,
  ServerContext,
  Tool,
} from '@modelcontextprotocol/server';
import { argumentSchema, argumentsFor, parseRemoteInput } from '../../operations/arguments.ts';
import type { Access, Parts } from '../../operations/context.ts';
import { operations } from '../../operations/index.ts';
import { invoke } from '../../operations/invoke.ts';
import { replyText } from '../../operations/notices.ts';
import type { Operation } from '../../operations/operation.ts';
import { type CallInput, REPLY_BUDGET, type View } from '../../operations/reply.ts';
import { Deadline } from '../../platform/deadline.ts';
import { UserError } from '../../platform/errors.ts';
import { describeProgress, type Job, type ProgressListener } from '../../platform/job.ts';
import { suggest } from '../../platform/nearest.ts';
import { brief, startWithin } from '../../platform/text.ts';
import { terminalView } from '../cli/spelling.ts';
import { describeFailure } from '../failure.ts';
import { clientRoots, RootsNeeded } from './roots.ts';

const tools = new Map<string, Operation>(
  operations.flatMap((operation) => (operation.tool ? [[operation.tool, operation]] : [])),
);

export const assistantView: View = {
  budget: REPLY_BUDGET,
  call(command: string, input: CallInput = {}): string {
    const tool = operations.find((operation) => operation.command === command)?.tool;
    const given = Object.entries(input).filter(([, value]) => value !== undefined);
    const listed = given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ');
    return tool ? `\`${tool}(${listed})\`` : `${terminalView.call(command, input)} in a terminal`;
  },
};

/** Schema keywords that the list of tools leaves out, to save tokens. A call that breaks one gets an error that names it. */
const UNLISTED_KEYWORDS = ['pattern', 'minLength', 'maxLength', 'propertyNames'];

export function listTools(): Tool[] {
  return [...tools].map(([name, operation]) => {
    const { title, description, readOnly, destructive = false, openWorld = false } = operation;
    const { properties, required } = argumentSchema(argumentsFor(operation, 'tool'), operation.required);
    for (const schema of Object.values(properties)) for (const keyword of UNLISTED_KEYWORDS) delete schema[keyword];
    return {
      name,
      title,
      description,
      inputSchema: { type: 'object', properties, ...(required.length > 0 && { required }) } as Tool['inputSchema'],
      annotations: {
        readOnlyHint: readOnly,
        ...(!readOnly && { destructiveHint: destructive }),
        openWorldHint: openWorld,
      },
    };
  });
}

/** One text and no structured content: some clients pass only the latter to the model when both are sent. */
export async function callTool(
  { params }: CallToolRequest,
  request: ServerContext,
  parts: Parts & { access: Access },
  server: Server,
): Promise<CallToolResult | InputRequiredResult> {
  try {
    const operation = tools.get(params.name);
    if (!operation)
      throw new UserError(`There is no tool "${brief(params.name)}". ${suggest(params.name, [...tools.keys()])}`);
    const given = params.arguments ?? {};
    const input = parseRemoteInput(operation, operation.aliases?.(given) ?? given, 'tool');
    const onProgress = progressSender(request);
    const deadline = new Deadline('job');
    const follow = <Result>(job: Job<Result>): Promise<Result | undefined> =>
      job.follow(onProgress, deadline.remainingMs);
    // A client's roots are folders of its own machine, and over HTTP they must open nothing here.
    const roots = parts.access === 'owner' ? (): Promise<string[]> => clientRoots(server, request) : undefined;
    const result = await invoke(operation, input, { ...parts, follow, roots });
    return { content: [{ type: 'text', text: replyText(operation, result, input, assistantView) }] };
  } catch (error) {
    if (error instanceof RootsNeeded) return error.reply;
    return { isError: true, content: [{ type: 'text', text: startWithin(describeFailure(error), REPLY_BUDGET) }] };
  }
}

function progressSender({ mcpReq }: ServerContext): ProgressListener {
  const progressToken = mcpReq._meta?.progressToken;
  let sentAt = 0;
  let sent = 0;
  return (progress): void => {
    if (progressToken === undefined || Date.now() - sentAt < 250) return;
    sentAt = Date.now();
    // The protocol wants a number that only grows, while each step counts from zero.
    const params = { progressToken, progress: ++sent, message: describeProgress(progress) };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  };
}
