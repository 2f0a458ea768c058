import { existsSync } from 'node:fs';
import { probeModelHub } from '../embedding/model-files.ts';
import { addressFault, proxySettings } from '../platform/proxy.ts';
import type { Settings } from '../platform/settings.ts';
import type { VectorStatus } from '../search/vectors/status.ts';

/** What is wrong with this machine's way out, each with its fix. The hub is tried only while the model is missing. */
export async function diagnose(
  settings: Settings,
  vectors: VectorStatus | undefined,
  env: NodeJS.ProcessEnv = process.env,
): Promise<string[]> {
  const { https, http } = proxySettings(env);
  const badProxy = (https && addressFault(https)) ?? (http && addressFault(http));
  if (badProxy) return [badProxy];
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
