import tls from 'node:tls';

/** Node has these from 22.19 and 24.5. */
interface CertificateStores {
  getCACertificates(store: 'default' | 'system'): string[];
  setDefaultCACertificates(certificates: string[]): void;
}

const stores = 'setDefaultCACertificates' in tls ? (tls as unknown as CertificateStores) : undefined;
let isTrusted = false;

export const canTrustSystem = stores !== undefined;

/** Adds the system's root certificates, where a company puts its own, to Node's. Reading them takes time, so call it just before TLS. */
export function trustSystemCertificates(): void {
  if (isTrusted) return;
  isTrusted = true;
  stores?.setDefaultCACertificates([...stores.getCACertificates('default'), ...stores.getCACertificates('system')]);
}
