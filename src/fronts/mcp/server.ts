import { readFileSync } from 'node:fs';
import { type GetPromptResult, McpServer, type ReadResourceResult } from '@modelcontextprotocol/server';
import * as z from 'zod';
import type { Access, Context, Parts } from '../../operations/context.ts';
import { untilDone } from '../../platform/job.ts';
import { packageFile } from '../../platform/paths.ts';
import { VERSION } from '../../platform/version.ts';
import type { Catalog } from './catalog.ts';
import { expertPrompt, INSTRUCTIONS } from './guidance.ts';

const JSON_TYPE = 'application/json';
const catalog: Catalog = JSON.parse(readFileSync(packageFile('dist', 'mcp-catalog.json'), 'utf8'));

export function createMcpServer(parts: Parts, access: Access): McpServer {
  const mcp = new McpServer({ name: 'mxpert', version: VERSION }, { instructions: INSTRUCTIONS });
  // Handlers of our own, so that a wrong tool or argument name gets the nearest right one.
  mcp.server.registerCapabilities({ tools: {} });
  mcp.server.setRequestHandler('tools/list', () => ({ tools: catalog.tools }));
  mcp.server.setRequestHandler('tools/call', async (call, request) =>
    (await import('./tools.ts')).callTool(call, request, { ...parts, access }, mcp.server),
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
  const context: Context = { ...parts, access, follow: untilDone };
  for (const { uri, description } of catalog.resources)
    mcp.registerResource(uri.replace('mendix://', ''), uri, { description, mimeType: JSON_TYPE }, () =>
      readResource(uri, context),
    );
  return mcp;
}

async function readResource(uri: string, context: Context): Promise<ReadResourceResult> {
  const { RESOURCES } = await import('../../operations/compatibility/resources.ts');
  const content = await RESOURCES.find((resource) => resource.uri === uri)?.read(context);
  return { contents: [{ uri, mimeType: JSON_TYPE, text: JSON.stringify(content, null, 1) }] };
}
