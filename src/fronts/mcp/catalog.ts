import type { Tool } from '@modelcontextprotocol/server';
import { RESOURCES } from '../../operations/compatibility/resources.ts';
import { listTools } from './tools.ts';

/** What a server offers. The build writes it to a file, so that a start loads no operation and converts no schema. */
export interface Catalog {
  tools: Tool[];
  resources: { uri: string; description: string }[];
}

export function makeCatalog(): Catalog {
  return { tools: listTools(), resources: RESOURCES.map(({ uri, description }) => ({ uri, description })) };
}
