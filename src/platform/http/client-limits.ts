/** What clients may take of a replica. */
export const CLIENT_LIMITS = {
  /** Also of requests under way, since one connection can carry many. */
  connections: 10_000,
  /** Of large bodies and replies. */
  memoryBytes: 256 * 2 ** 20,
  /** For the headers, for a reply to be taken, and for each `progressBytes` of a body. */
  patienceMs: 60_000,
  progressBytes: 64 * 1024,
  /** How long a stopping server waits for the requests that it has begun. */
  lastRequestsMs: 25_000,
};

export type ClientLimits = typeof CLIENT_LIMITS;
