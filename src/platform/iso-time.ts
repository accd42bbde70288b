import { isISO8601 } from './class-validator.js';

/** An ISO 8601 date or time, taken as UTC when it names no zone. */
export function readIsoTime(text: string): Date | undefined {
  if (text.length > 40 || !isISO8601(text, { strict: true })) return undefined;
  const time = new Date(/[T ][\d:.]+$/.test(text) ? `${text}Z` : text);
  return time.getUTCFullYear() >= 1 && time.getUTCFullYear() <= 9999 ? time : undefined;
}
