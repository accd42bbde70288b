/** Readers for JSON that a stranger wrote: each gives what is asked for, or nothing. */

export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function asObject(value: unknown): JsonObject | undefined {
  return isObject(value) ? value : undefined;
}

/** The objects of an array. One object alone is a list of one. */
export function asObjects(value: unknown): JsonObject[] {
  return Array.isArray(value) ? value.filter(isObject) : isObject(value) ? [value] : [];
}

/** Trimmed, and never empty. */
export function asText(value: unknown): string | undefined {
  return (typeof value === 'string' && value.trim()) || undefined;
}

/** A list of texts, or one text standing for a list. */
export function asTexts(value: unknown): string[] {
  return (Array.isArray(value) ? value : [value]).flatMap((item) => asText(item) ?? []);
}

const NO_VALUE = /^(?:|none|null|n\/a|nan|-)$/i;

/** An export's field as text: a number counts, and the ways in which exports write an empty field don't. */
export function textOf(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.trim() : typeof value === 'number' ? String(value) : '';
  return text.length <= 4 && NO_VALUE.test(text) ? undefined : text;
}

export function textsOf(value: unknown): string[] {
  if (value === undefined) return [];
  return (Array.isArray(value) ? value : [value]).map(textOf).filter((text) => text !== undefined);
}

/** Only a web address: anything else could act when a reader follows it. */
export function asWebAddress(value: unknown): string | undefined {
  const text = asText(value);
  return text && text.length <= 2048 && /^https?:\/\/\S+$/i.test(text) ? text : undefined;
}
