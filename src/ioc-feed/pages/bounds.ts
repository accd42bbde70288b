import { ApiError } from '../../platform/index.js';
import type { FeedQuery } from '../feed.dto.js';
import type { Bounds } from '../store/feed-record.repository.js';

/** Null if the request gives neither bound. */
export function boundsOf({ min_confidence, max_confidence }: FeedQuery): Bounds | null {
  if (min_confidence === undefined && max_confidence === undefined) return null;
  const [min, max] = [min_confidence ?? 0, max_confidence ?? null];
  if (max !== null && max <= min) {
    throw new ApiError('invalid_confidence_interval', `max_confidence is exclusive, so it must be above ${min}.`);
  }
  return { min, max };
}

export function requireSameBounds(fixed: Bounds | null, sent: Bounds | null): void {
  if (!sent || (sent.min === fixed?.min && sent.max === fixed.max)) return;
  const described = fixed
    ? `min_confidence ${fixed.min} and ${fixed.max === null ? 'no max_confidence' : `max_confidence ${fixed.max}`}`
    : 'no bounds';
  throw new ApiError(
    'cursor_filter_mismatch',
    `The cursor has ${described}. Send it without bounds, or start a new snapshot to change them.`,
  );
}
