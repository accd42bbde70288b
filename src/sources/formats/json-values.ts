/** Readers for JSON that a stranger wrote: each gives what is asked for, or nothing. */

export type JsonObject = Readonly<Record<string, unknown>>;

export function asObject(value: unknown): JsonObject | undefined {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as JsonObject) : undefined;
}

export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? (value.filter(asObject) as JsonObject[]) : [];
}

/** Trimmed, and never empty. */
export function asText(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** A list of texts, or one text standing for a list. */
export function asTexts(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).flatMap((item) => asText(item) ?? []);
}

/** An ISO 8601 date or time, as UTC with milliseconds. A time without a zone is UTC. */
export function asTime(value: unknown): string | undefined {
  const text = asText(value);
  if (!text || !/^[12]\d{3}-\d\d-\d\d/.test(text)) return undefined;
  const time = new Date(/[T ]\d\d:[\d:.]+$/.test(text) ? `${text}Z` : text);
  return Number.isNaN(time.getTime()) ? undefined : time.toISOString();
}

/** Only a web address: anything else could act when a reader follows it. */
export function asWebAddress(value: unknown): string | undefined {
  const text = asText(value);
  return text && text.length <= 2048 && /^https?:\/\/\S+$/i.test(text) ? text : undefined;
}
