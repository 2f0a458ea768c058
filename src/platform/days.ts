export const DAY_MS = 86_400_000;

/** That moment, as an ISO time. */
export const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();
