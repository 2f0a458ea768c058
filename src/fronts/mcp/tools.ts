import type {
  CallToolRequest,
  CallToolResult,
  InputRequiredResult,
  Server,
  ServerContext,
  Tool,
} from '@modelcontextprotocol/server';
import type { Parts } from '../../operations/context.ts';
import { operations } from '../../operations/index.ts';
import { argumentSchema, type Operation, parseRemoteInput, remoteArguments } from '../../operations/operation.ts';
import { REPLY_BUDGET, type View } from '../../operations/reply.ts';
import { UserError } from '../../platform/errors.ts';
import { describeProgress, type Job, type ProgressListener } from '../../platform/job.ts';
import { suggest } from '../../platform/nearest.ts';
import { brief, startWithin } from '../../platform/text.ts';
import { describeFailure } from '../failure.ts';
import { clientRoots, RootsNeeded } from './roots.ts';

/** Some clients give up on a call after 30 seconds, whatever progress it sends. */
const PATIENCE_MS = 15_000;

const tools = new Map<string, Operation>(
  operations.flatMap((operation) => (operation.tool ? [[operation.tool, operation]] : [])),
);

export const assistantView: View = {
  budget: REPLY_BUDGET,
  call(command: string, input: Record<string, unknown> = {}): string {
    const tool = operations.find((operation) => operation.command === command)?.tool;
    const given = Object.entries(input).filter(([, value]) => value !== undefined);
    const listed = given.map(([name, value]) => `${name}: ${JSON.stringify(value)}`).join(', ');
    return tool ? `\`${tool}(${listed})\`` : `\`mxpert ${command}\` in a terminal`;
  },
};

export function listTools(): Tool[] {
  return [...tools].map(([name, operation]) => {
    const { properties, required } = argumentSchema(remoteArguments(operation));
    return {
      name,
      description: operation.description,
      inputSchema: { type: 'object', properties, ...(required.length > 0 && { required }) } as Tool['inputSchema'],
      annotations: operation.readOnly ? { readOnlyHint: true } : { readOnlyHint: false, destructiveHint: false },
    };
  });
}

/** One text and no structured content: some clients pass only the latter to the model when both are sent. */
export async function callTool(
  { params }: CallToolRequest,
  request: ServerContext,
  parts: Parts,
  server: Server,
): Promise<CallToolResult | InputRequiredResult> {
  try {
    const operation = tools.get(params.name);
    if (!operation)
      throw new UserError(`There is no tool "${brief(params.name)}". ${suggest(params.name, [...tools.keys()])}`);
    const input = parseRemoteInput(operation, params.arguments ?? {});
    const onProgress = progressSender(request);
    const follow = <Result>(job: Job<Result>): Promise<Result | undefined> => job.follow(onProgress, PATIENCE_MS);
    const roots = (): Promise<string[]> => clientRoots(server, request);
    const result = await operation.run(input, { ...parts, follow, roots });
    return { content: [{ type: 'text', text: operation.render(result, input, assistantView) }] };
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
