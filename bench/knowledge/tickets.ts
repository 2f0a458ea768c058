import type { KnowledgeBase } from '../../src/knowledge/knowledge-base.ts';
import type { Env } from '../../test/support/product.ts';
import { allPassages } from './home.ts';

const SAMPLE = 100;

/** Ticket numbers from all over the release notes. The pattern is not the product's, so that it can find that one's misses. */
function sampleOfTickets(env: Env): string[] {
  const mentions = allPassages(env)
    .filter(({ article }) => article.category === 'releasenotes')
    .flatMap(({ text }) => text.match(/ticket[^)\n]{0,200}/gi) ?? []);
  const all = [...new Set(mentions.flatMap((mention) => mention.match(/\b\d{5,6}\b/g) ?? []))].sort();
  return Array.from({ length: SAMPLE }, (_, at) => all[Math.floor((at * all.length) / SAMPLE)]);
}

/** For each way to ask, how many of 100 tickets have a release note that names them as the first result. */
export async function ticketsFoundFirst(knowledge: KnowledgeBase, env: Env): Promise<[string, number][]> {
  const tickets = sampleOfTickets(env);
  const counts: [string, number][] = [];
  for (const form of ['N', 'ticket N', 'which release fixed ticket N?']) {
    let found = 0;
    for (const ticket of tickets) {
      const text = form.replace('N', ticket);
      const [first] = (await knowledge.ask({ text, mode: 'hybrid', limit: 1, detail: 'basic' })).results;
      if (first?.category === 'releasenotes' && first.content.includes(ticket)) found++;
    }
    counts.push([form, found]);
  }
  return counts;
}
