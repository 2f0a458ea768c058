import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, it, onTestFinished } from 'vitest';
import { tempFolder } from '../support/folders.ts';
import { isAvailable } from '../support/needs.ts';
import { BIN, productEnv } from '../support/product.ts';

const node = process.env.CONFORMANCE_NODE ?? process.execPath;
const folder = tempFolder();
const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(folder, name));
const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=company -addext subjectAltName=IP:127.0.0.1'.split(' ');
const canRun = isAvailable(
  process.platform === 'linux' &&
    spawnSync(node, ['-e', 'tls.setDefaultCACertificates([])']).status === 0 &&
    spawnSync('openssl', [...request, '-keyout', key, '-out', cert]).status === 0,
  'There is no Linux with openssl and a Node of 22.19 or later, which CONFORMANCE_NODE can name',
);

it.skipIf(!canRun)("trusts a company's root once it is in the system's store", async () => {
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, response) => response.end('x'));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const hub = `127.0.0.1:${server.address().port}`;
  const problems = async (variables) => {
    const env = productEnv({ MXPERT_HOME: folder, MXPERT_OFFLINE: '0', HF_ENDPOINT: `https://${hub}`, ...variables });
    return JSON.parse((await promisify(execFile)(node, [BIN, 'status', '--json'], { env })).stdout).notices;
  };
  expect(await problems({})).toEqual([expect.stringMatching(`${hub} cannot be reached: self-signed.*system's store`)]);
  // OpenSSL takes the system's store from here.
  expect(await problems({ SSL_CERT_FILE: cert })).toEqual([]);
});
