export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

let threshold: LogLevel = 'info';

export function setLogLevel(level: LogLevel): void {
  threshold = level;
}

/** Always to stderr: stdout carries results or the protocol. */
export function log(level: LogLevel, message: string): void {
  if (LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(threshold)) return;
  const clearProgressBar = process.stderr.isTTY ? '\r\x1b[K' : '';
  process.stderr.write(`${clearProgressBar}mxpert ${level}: ${message}\n`);
}
