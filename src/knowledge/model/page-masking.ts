// Harvested notes are masked when they are stored, and again when they are read, since the first release stored them
// as they were. The official documentation is public, and its made-up passwords are part of its examples.
import { MASK, maskText } from '../../platform/secrets/index.ts';
import { headingLine, headingsOf, slugOf } from '../markdown/outline.ts';
import { applyEdits } from '../markdown/parser.ts';
import type { Link, PageHead } from './page.ts';
import { isOfficial, type Page } from './page.ts';

export function maskPage<Held extends Page>(page: Held): Held {
  return isOfficial(page.url) ? page : { ...maskFields(page), markdown: maskMarkdown(page.markdown) };
}

export function maskHead(head: PageHead): PageHead {
  if (isOfficial(head.url)) return head;
  return { ...maskFields(head), links: head.links.map(([url, anchor, text]): Link => [url, anchor, maskText(text)]) };
}

function maskFields<Head extends Omit<Page, 'markdown'>>(head: Head): Head {
  const { title, description, tags } = head;
  return {
    ...head,
    title: maskText(title),
    description: maskText(description),
    tags: tags.map((tag) => maskText(tag)),
  };
}

/** An anchor is made of its heading's words, so it would give away a secret that stands in the heading. */
function maskMarkdown(markdown: string): string {
  const headings = headingsOf(markdown).flatMap(({ start, end, level, text: written }) => {
    const text = maskText(written);
    if (text === written) return [];
    const anchor = slugOf(text.replaceAll(MASK, 'hidden'));
    return [{ start, end, text: headingLine({ level, text, anchor }) }];
  });
  return maskText(applyEdits(markdown, headings));
}
