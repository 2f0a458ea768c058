import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import * as z from 'zod';
import { HttpClient } from '../../src/platform/http.ts';
import { JsonService } from '../../src/platform/json-service.ts';
import { parseWindowsSettings, proxyFor } from '../../src/platform/proxy.ts';
import { closedAddress, listen } from '../support/loopback.ts';

const retry = { attempts: 3, firstPauseMs: 1, pausesMs: 5000 };

/** A server that answers with each of `replies` in turn, and then keeps to the last. */
async function serve(...replies) {
  const seen = [];
  const { url } = await listen(async (request, response) => {
    const count = seen.push({ headers: request.headers, body: await text(request) });
    replies[Math.min(count, replies.length) - 1](response, request);
  });
  return { url: new URL(url), seen };
}
const ok = (response) => response.end('"done"');
const status =
  (code, headers = {}, body = 'no') =>
  (response) =>
    response.writeHead(code, headers).end(body);
const redirect = (location) => status(302, { location: String(location) });

/** A proxy that notes each host that it is asked for, and leads all of them to one server on loopback. */
async function proxyTo(target: URL) {
  const hosts = [];
  const { server, url } = await listen((_, response) => response.writeHead(500).end());
  server.on('connect', (request, socket) => {
    hosts.push(request.url);
    const onward = connect(Number(target.port), '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket.on('error', () => onward.destroy()).pipe(onward);
    onward.on('error', () => socket.destroy()).pipe(socket);
  });
  vi.stubEnv('HTTP_PROXY', url);
  return hosts;
}

beforeEach(() => {
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'].flatMap((upper) => [upper, upper.toLowerCase()]))
    vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

describe('redirects', () => {
  it('choose the proxy anew on every hop and every retry', async () => {
    const last = await serve(status(503), ok);
    const outside = await serve(redirect(last.url));
    const first = await serve(redirect('http://outside.test/'));
    const hosts = await proxyTo(outside.url);
    const response = await new HttpClient({ offline: false }).getFollowingRedirects(first.url, { retry });
    expect(await response.text()).toBe('"done"');
    expect([first, outside, last].map(({ seen }) => seen.length)).toEqual([2, 2, 2]);
    expect(new Set(hosts)).toEqual(new Set(['outside.test:80']));
  });

  it('do not leave this machine in offline mode', async () => {
    const outside = await serve(ok);
    const hosts = await proxyTo(outside.url);
    const first = await serve(status(503), redirect('/next'), redirect('http://outside.test/'));
    await expect(new HttpClient({ offline: true }).getFollowingRedirects(first.url, { retry })).rejects.toThrow(
      /^outside.test is not contacted while MXPERT_OFFLINE/,
    );
    expect([first.seen.length, hosts, outside.seen]).toEqual([3, [], []]);
  });

  it('take no key to another origin', async () => {
    const other = await serve(ok);
    const first = await serve(status(307, { location: other.url.href }));
    const headers = { authorization: 'Bearer k3y', 'api-key': 'k3y' };
    const service = new JsonService({ name: 'Service', key: 'k3y', keyVariable: 'KEY', headers, offline: true });
    await expect(service.call(first.url.href, '{}', z.string(), { timeoutMs: 5000, pausesMs: 5000 })).rejects.toThrow(
      'Service answered 307.',
    );
    expect(other.seen).toEqual([]);
    await new HttpClient({ offline: true }).getFollowingRedirects(first.url, { headers });
    expect(other.seen).toHaveLength(1);
    expect(JSON.stringify(other.seen)).not.toContain('k3y');
  });

  it('can be kept to one origin, and end', async () => {
    const http = new HttpClient({ offline: true });
    const other = await serve(ok);
    const leaving = await serve(redirect(other.url));
    await expect(http.getFollowingRedirects(leaving.url, { sameOriginOnly: true })).rejects.toThrow(
      /redirects to http/,
    );
    expect(other.seen).toEqual([]);
    const endless = await serve((response, request) => redirect(`${request.url}x`)(response));
    await expect(http.getFollowingRedirects(endless.url)).rejects.toThrow(/more than 5 times/);
  });
});

describe('the choice of a proxy', () => {
  it.each([
    ['corp.test', 'http://127.0.0.1:5050', false],
    ['', 'http://localhost', false],
    ['corp.test', 'https://wiki.corp.test', false],
    ['a.test, .Corp.test', 'https://corp.test', false],
    ['corp.test', 'https://notcorp.test', true],
    ['corp.test:8443', 'https://corp.test:8443', false],
    ['corp.test:8443', 'https://corp.test', true],
    ['10.0.0.0/8', 'http://10.1.2.3', false],
    ['10.0.0.0/8', 'http://11.1.2.3', true],
    ['10.0.0.0/8', 'http://corp.test', true],
    ['fd00::1', 'http://[fd00::1]', false],
    ['*', 'https://corp.test', false],
    ['.', 'https://corp.test', true],
  ])('with NO_PROXY=%j takes one for %s: %s', (list, url, isProxied) => {
    vi.stubEnv('HTTP_PROXY', 'proxy.test:8080');
    vi.stubEnv('NO_PROXY', list);
    expect(proxyFor(new URL(url))?.address).toBe(isProxied ? 'http://proxy.test:8080' : undefined);
  });

  it.each([
    ['0x1', 'proxy:80', 'https://hub.test', 'http://proxy:80'],
    ['0x0', 'proxy:80', 'https://hub.test', undefined],
    ['0x1', 'http=plain:80;https=secure:81;socks=s:1', 'https://hub.test', 'http://secure:81'],
    ['0x1', 'socks=s:1', 'https://hub.test', undefined],
    ['0x1', 'proxy:80', 'http://team:5050', undefined],
    ['0x1', 'proxy:80', 'http://10.1.2.3', undefined],
    ['0x1', 'proxy:80', 'http://wiki.corp.test', undefined],
  ])("follows Windows's settings (%s, %s) for %s", (enabled, server, url, address) => {
    const listing = `\r\nHKEY_CURRENT_USER\\Software\r\n    ProxyEnable    REG_DWORD    ${enabled}\r\n    ProxyServer    REG_SZ    ${server}\r\n    ProxyOverride    REG_SZ    *.corp.test; 10.*;<local>\r\n`;
    expect(proxyFor(new URL(url), () => parseWindowsSettings(listing))?.address).toBe(address);
  });
});

describe('a failure names its host and its cause:', () => {
  const get = (url) => new HttpClient({ offline: false }).getFollowingRedirects(new URL(url));

  it.each([
    [
      407,
      '',
      /^cdn.test cannot be reached: the proxy 127.0.0.1:\d+, from HTTP_PROXY, asks you to sign in \(407\).*NTLM/,
    ],
    [407, 'jo:hunter2@', /^(?!.*hunter2).*refused the user and password \(407\)/],
    [403, '', /^cdn.test cannot be reached: the proxy .* answered 403. Have cdn.test allowed/],
  ])('a proxy that answers %i after a redirect (%s)', async (code, user, message) => {
    const proxy = await listen(() => {});
    proxy.server.on('connect', (_, socket) => socket.end(`HTTP/1.1 ${code} No\r\n\r\n`));
    vi.stubEnv('HTTP_PROXY', proxy.url.replace('//', `//${user}`));
    await expect(get((await serve(redirect('https://cdn.test/'))).url)).rejects.toThrow(message);
  });

  it('a proxy that is down, a bad proxy address, and a server without TLS', async () => {
    vi.stubEnv('HTTPS_PROXY', await closedAddress());
    await expect(get('https://hub.test')).rejects.toThrow(/^hub.test .* from HTTPS_PROXY, is out of reach: it refused/);
    vi.stubEnv('HTTPS_PROXY', 'socks5://proxy.test');
    await expect(get('https://hub.test')).rejects.toThrow(/^HTTPS_PROXY is not the address/);
    await expect(get(`https://${(await serve(ok)).url.host}`)).rejects.toThrow(/does not speak HTTPS/);
  });
});

describe('retries', () => {
  const post = (url, policy = retry) =>
    new HttpClient({ offline: true }).request(url, { method: 'POST', body: 'é', retry: policy, timeoutMs: 5000 });

  it.each([
    ['a failure', status(500)],
    ['a failure that closes the connection', status(503, { connection: 'close' }, 'x'.repeat(200_000))],
    ['a dropped connection', (response) => response.destroy()],
    [
      'half a failure',
      (response) => response.writeHead(502, { 'content-length': 9 }).write('x', () => response.destroy()),
    ],
  ])('send the body again after %s', async (_, fault) => {
    const { url, seen } = await serve(fault, ok);
    const response = await post(url, { ...retry, firstPauseMs: 50 });
    expect(await response.text()).toBe('"done"');
    await new Promise((resolve) => setTimeout(resolve, 150));
    expect(seen.map(({ body }) => body)).toEqual(['é', 'é']);
  });

  it.each([
    ['the last attempt', status(503), 3],
    ['a refusal', status(400), 1],
    ['a longer wait than the caller has', status(429, { 'retry-after': '60' }), 1],
  ])('return the reply after %s', async (_, reply, attempts) => {
    const { url, seen } = await serve(reply);
    expect([await (await post(url)).text(), seen.length]).toEqual(['no', attempts]);
  });
});
