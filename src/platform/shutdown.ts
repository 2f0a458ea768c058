/** Aborted when the server is asked to stop, so that a request which is only waiting ends at once. */
export const shutdown = new AbortController();
