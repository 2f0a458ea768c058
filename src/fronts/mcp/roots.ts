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

/** A client that has just failed to answer gets less time, or every call would wait for it. */
const TIMEOUT_MS = { usual: 5000, afterFailure: 300 };

const lastAnswers = new WeakMap<Server, { folders: string[]; failed: boolean }>();

/** Ends a call early. In the new protocol a server cannot ask: it answers with a question, and is called again. */
export class RootsNeeded extends Error {
  readonly reply: InputRequiredResult = inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
}

/** The folders that the client has open; none if it has no such notion, and the last ones if it does not answer. */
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
  const last = lastAnswers.get(server);
  const answer = { folders: last?.folders ?? [], failed: false };
  try {
    const timeout = last?.failed ? TIMEOUT_MS.afterFailure : TIMEOUT_MS.usual;
    answer.folders = foldersOf((await server.listRoots(undefined, { timeout })).roots);
  } catch (error) {
    log('debug', `The client did not list its roots: ${messageOf(error)}`);
    answer.failed = true;
  }
  lastAnswers.set(server, answer);
  return answer.folders;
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
