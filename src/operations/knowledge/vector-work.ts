import { serviceNotices, vectorShortfall } from '../../knowledge/model/status.ts';
import { countOf } from '../../platform/text.ts';
import type { VectorStatus } from '../../search/vectors/status.ts';
import type { Context } from '../context.ts';

export type VectorWork = VectorStatus & {
  /** Texts that this call embedded. */
  newlyEmbedded: number;
};

/** A command stays until the vectors are finished, unless told not to; a server leaves them to the background. */
export async function finishVectors(wanted: boolean, { knowledge, serving, follow }: Context): Promise<VectorWork> {
  const base = await knowledge();
  const job = wanted ? base.fillVectors() : undefined;
  const outcome = job && !serving ? await follow(job) : undefined;
  return { ...(await base.status()).vectors, newlyEmbedded: outcome?.embedded ?? 0 };
}

export function vectorText(status: VectorStatus): string {
  const coverage =
    vectorShortfall(status) ?? `All ${countOf(status.total, 'passage')} have a vector (${status.model}).`;
  return [coverage, ...serviceNotices(status), status.serviceWarning ?? []].flat().join(' ');
}
