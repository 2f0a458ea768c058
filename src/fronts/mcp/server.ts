import { type GetPromptResult, McpServer, type ReadResourceResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { RESOURCES } from '../../operations/compatibility/resources.ts';
import type { Access, Context, Parts } from '../../operations/context.ts';
import type { Job } from '../../platform/job.ts';
import { VERSION } from '../../platform/version.ts';
import { expertPrompt, INSTRUCTIONS } from './guidance.ts';
import { callTool, listTools } from './tools.ts';

export function createMcpServer(parts: Parts, access: Access): McpServer {
  const mcp = new McpServer({ name: 'mxpert', version: VERSION }, { instructions: INSTRUCTIONS });
  // Handlers of our own, so that a wrong tool or argument name gets the nearest right one.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: listTools() }));
  mcp.server.setRequestHandler('tools/call', (call, request) =>
    callTool(call, request, { ...parts, access }, mcp.server),
  );
  mcp.registerPrompt(
    'mendix_expert',
    {
      description: 'Answer a Mendix question from the documentation, with sources.',
      argsSchema: z.object({ question: z.string().describe('The question') }),
    },
    ({ question }): GetPromptResult => ({
      messages: [{ role: 'user', content: { type: 'text', text: expertPrompt(question) } }],
    }),
  );
  const context: Context = { ...parts, access, follow: <Result>({ done }: Job<Result>): Promise<Result> => done };
  for (const { uri, description, read } of RESOURCES) {
    const mimeType = 'application/json';
    mcp.registerResource(
      uri.replace('mendix://', ''),
      uri,
      { description, mimeType },
      async (): Promise<ReadResourceResult> => ({
        contents: [{ uri, mimeType, text: JSON.stringify(await read(context), null, 1) }],
      }),
    );
  }
  return mcp;
}
