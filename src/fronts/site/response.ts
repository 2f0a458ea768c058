import { readFile } from 'node:fs/promises';
import { packageFile } from '../../platform/paths.ts';

/** A page of the site. It holds nothing that a team has stored, and asks for the token itself. */
export async function pageResponse(page: 'dashboard' | 'explorer'): Promise<Response> {
  const html = await readFile(packageFile('dist', 'site', `${page}.html`), 'utf8');
  const policy = html.match(/"content-security-policy" content="([^"]+)"/)?.[1];
  return new Response(html, {
    headers: {
      'content-type': 'text/html; charset=utf-8',
      // Only a header can forbid framing.
      'content-security-policy': `${policy}; frame-ancestors 'none'`,
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'no-referrer',
      'cache-control': 'no-cache',
    },
  });
}
