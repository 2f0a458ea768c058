import { type GetPromptResult, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Parts } from '../../operations/context.ts';
import { VERSION } from '../../platform/version.ts';
import { expertPrompt, INSTRUCTIONS } from './guidance.ts';
import { callTool, listTools } from './tools.ts';

export function createMcpServer(parts: Parts): McpServer {
  const mcp = new McpServer({ name: 'mxpert', version: VERSION }, { instructions: INSTRUCTIONS });
  // Handlers of our own, so that a wrong tool or argument name gets the nearest right one.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: listTools() }));
  mcp.server.setRequestHandler('tools/call', (call, request) => callTool(call, request, parts, mcp.server));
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
  return mcp;
}
