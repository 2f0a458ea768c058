import { UserError } from './errors.ts';
import { maskText } from './secrets/index.ts';

export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\]|::1)$/i.test(host);
}

export function refuseWhenOffline(host: string, offline: boolean): void {
  if (offline && !isLoopback(host)) throw new UserError(`${host} is not contacted while MXPERT_OFFLINE is set.`);
}

/** Text fit for a log or a reply: any `user:password@` in a URL is gone, and other secrets are masked. */
export function withoutCredentials(text: string): string {
  return maskText(text).replace(/(:\/\/)[^/\s]+@/g, '$1');
}
