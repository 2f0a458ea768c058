import { fileURLToPath } from 'node:url';
import {
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Root,
  type Server,
  type ServerContext,
} from '@modelcontextprotocol/server';
import { messageOf } from '../../platform/errors.ts';
import { log } from '../../platform/log.ts';

const TIMEOUT_MS = 3000;

/** Ends a call early. In the new protocol a server cannot ask: it answers with a question, and is called again. */
export class RootsNeeded extends Error {
  readonly reply: InputRequiredResult = inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
}

/** The folders that the client has open; none if it has no such notion or does not answer. */
export async function clientRoots(server: Server, { mcpReq }: ServerContext): Promise<string[]> {
  const envelope: Record<string, unknown> = mcpReq.envelope ?? {};
  const declared = envelope[CLIENT_CAPABILITIES_META_KEY];
  if (declared) {
    const response = inputResponse(mcpReq.inputResponses, 'roots');
    if (response.kind === 'roots') return foldersOf(response.roots);
    if (typeof declared === 'object' && 'roots' in declared && !mcpReq.inputResponses) throw new RootsNeeded();
    return [];
  }
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    return foldersOf((await server.listRoots(undefined, { timeout: TIMEOUT_MS })).roots);
  } catch (error) {
    log('debug', `The client did not list its roots: ${messageOf(error)}`);
    return [];
  }
}

function foldersOf(roots: Root[]): string[] {
  return roots.flatMap(({ uri }) => {
    try {
      return fileURLToPath(uri);
    } catch {
      return [];
    }
  });
}
