import { withoutCredentials } from './network.ts';
import { maskText } from './secrets/index.ts';

export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

interface LogSettings {
  logLevel: LogLevel;
  logFormat: 'text' | 'json';
}

let current: LogSettings = { logLevel: 'info', logFormat: process.env.MXPERT_LOG_FORMAT === 'json' ? 'json' : 'text' };

export function configureLog(settings: LogSettings): void {
  current = settings;
}

/** Why a command failed: bare for a person, and one more line of the log where that is JSON. */
export function reportFailure(message: string): void {
  if (current.logFormat === 'json') log('error', message);
  else process.stderr.write(`${maskText(message)}\n`);
}

/** Always to stderr: stdout carries results or the protocol. `fields` are for a machine, and stand in JSON only. */
export function log(level: LogLevel, text: string, fields?: Record<string, string | number>): void {
  if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(current.logLevel)) return;
  const message = withoutCredentials(text);
  if (current.logFormat === 'json') {
    process.stderr.write(`${JSON.stringify({ time: new Date().toISOString(), level, message, ...fields })}\n`);
    return;
  }
  const clearProgressBar = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clearProgressBar}mxpert ${level}: ${message}\n`);
}
