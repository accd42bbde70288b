import { Injectable } from '@nestjs/common';

/** How long a sync waits for a publisher, and how much it takes from one. */
@Injectable()
export class SyncLimits {
  connectMs = 10_000;
  /** Before the headers, or between two pieces of a body. */
  silenceMs = 30_000;
  downloadMs = 30 * 60_000;
  /** A `Retry-After` up to this long is sat out. A longer one ends the sync and delays the next. */
  shortWaitMs = 10_000;
  fileBytes = 512 * 2 ** 20;
  /** One page of an API, or one MISP event. */
  pageBytes = 64 * 2 ** 20;
  /** A manifest or a list of releases, which the server itself parses. */
  indexBytes = 16 * 2 ** 20;
  pages = 10_000;
  /** The pages or events that are stored together. */
  batchFiles = 200;
  batchBytes = 128 * 2 ** 20;
  nvdPauseMs = 6_000;
}
