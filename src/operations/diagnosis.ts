import { existsSync } from 'node:fs';
import { probeModelHub } from '../embedding/model-files.ts';
import type { Settings } from '../platform/settings.ts';
import type { VectorStatus } from '../search/vectors/status.ts';

/** What is wrong with this machine's way out, each with its fix. The hub is tried only while the model is missing. */
export async function diagnose(
  settings: Settings,
  vectors: VectorStatus | undefined,
  env: NodeJS.ProcessEnv = process.env,
): Promise<string[]> {
  const badProxies = ['HTTPS_PROXY', 'https_proxy', 'HTTP_PROXY', 'http_proxy'].filter((name) => {
    const proxy = env[name];
    return (
      proxy &&
      !(/^(https?:\/\/|(?!.*:\/\/))/.test(proxy) && URL.canParse(proxy.includes('://') ? proxy : `http://${proxy}`))
    );
  });
  if (badProxies[0]) return [`${badProxies[0]} is not the address of an HTTP proxy. Write it as http://HOST:PORT.`];
  const certificates = env.NODE_EXTRA_CA_CERTS;
  const problems =
    certificates && !existsSync(certificates)
      ? [`NODE_EXTRA_CA_CERTS names ${certificates}, which does not exist. Point it at a PEM file.`]
      : [];
  const isUntried =
    vectors?.provider === 'local' && !vectors.modelReady && !vectors.running && vectors.error === undefined;
  const fault = isUntried && !settings.offline ? await probeModelHub(settings) : undefined;
  return fault ? [...problems, `The model cannot be downloaded. ${fault}`] : problems;
}
