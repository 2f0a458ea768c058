import { hash } from 'node:crypto';

/** A short, stable name for a text. */
export function fingerprint(text: string): string {
  return hash('sha256', text, 'hex').slice(0, 20);
}

/** 52 bits of the same, as a number that fits a Float64Array and is never 0. */
export function numericFingerprint(text: string): number {
  return Number.parseInt(hash('sha256', text, 'hex').slice(0, 13), 16) + 1;
}
