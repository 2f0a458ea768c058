import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { lazy } from '../../platform/lazy.ts';
import { packageFile } from '../../platform/paths.ts';

function hashOfInline(tag: 'script' | 'style', html: string): string {
  const content = html.match(new RegExp(`<${tag}[^>]*>(.*?)</${tag}>`, 's'))?.[1];
  if (content === undefined) throw new Error(`dist/dashboard.html has no ${tag}. Build it again.`);
  return `'sha256-${hash('sha256', content, 'base64')}'`;
}

function policyFor(html: string): string {
  return [
    "default-src 'none'",
    `script-src ${hashOfInline('script', html)}`,
    `style-src ${hashOfInline('style', html)}`,
    "connect-src 'self'",
    // The tab's icon.
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    // With no policy allowed, the browser refuses to turn any text into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
  ].join('; ');
}

const loadPage = lazy(async (): Promise<{ html: string; policy: string }> => {
  const html = await readFile(packageFile('dist', 'dashboard.html'), 'utf8');
  return { html, policy: policyFor(html) };
});

export async function dashboardResponse(): Promise<Response> {
  const { html, policy } = await loadPage();
  return new Response(html, {
    headers: {
      'content-type': 'text/html; charset=utf-8',
      'content-security-policy': policy,
      'x-content-type-options': 'nosniff',
      'x-frame-options': 'DENY',
      'referrer-policy': 'no-referrer',
      'cache-control': 'no-cache',
    },
  });
}
