import { type Env, startCli } from './product.ts';

/** The built server on a free loopback port. Stop it when done. */
export async function serveHttp(env: Env, args: string[] = []) {
  const { child, output, finished } = startCli(['serve', '--http', '--port', '0', ...args], env);
  const port = await new Promise<string>((resolve, reject) => {
    child.stderr.on('data', () => {
      const found = output.stderr.match(/Listening on http:\/\/\S+:(\d+)/)?.[1];
      if (found) resolve(found);
    });
    finished.then(({ stderr }) => reject(new Error(stderr)));
  });
  const url = `http://127.0.0.1:${port}`;
  /** A GET, or with a body a POST. */
  const request = async (path: string, body?: unknown, headers: Record<string, string> = {}) => {
    const payload = body === undefined || typeof body === 'string' ? body : JSON.stringify(body);
    const response = await fetch(url + path, { method: body === undefined ? 'GET' : 'POST', body: payload, headers });
    return { status: response.status, headers: response.headers, body: await response.json() };
  };
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => {
    child.kill(signal);
    return finished;
  };
  return { url, port: Number(port), pid: child.pid, output, request, stop };
}
