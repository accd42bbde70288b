import type { Client } from './client.js';

/** Every item of a paged operation. */
export async function allItems(client: Client, path: string, request: object) {
  const items: any[] = [];
  let cursor: string | undefined;
  do {
    const page = await client.ok(path, { ...request, cursor });
    items.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return items;
}

export const idsOf = (items: any[]) => items.map((item) => item.canonical_id);

/** A reply without what may differ between two installations that know the same. */
export function comparable(reply: unknown) {
  const varying = ['trace_id', 'request_id', 'timestamp', 'generated_at', 'next_cursor', 'knowledge_version'];
  return JSON.parse(JSON.stringify(reply, (key, value) => (varying.includes(key) ? undefined : value)));
}

/** The entity and evidence ids anywhere in some replies that don't hydrate, and how many were tried. */
export async function hydrateEveryId(client: Client, replies: unknown) {
  const ids = { entities: new Set<string>(), evidence: new Set<string>() };
  JSON.stringify(replies, (key, value) => {
    if (['canonical_id', 'path'].includes(key) && value) for (const id of [value].flat()) ids.entities.add(id);
    if (['evidence_id', 'evidence_ids', 'evidence_refs'].includes(key) && value)
      for (const id of [value].flat()) ids.evidence.add(id.id ?? id);
    return value;
  });
  const failed: string[] = [];
  for (const [kind, ofKind] of Object.entries(ids)) {
    for (const id of ofKind)
      if ((await client.ok(`/v2/${kind}/${encodeURIComponent(id)}`)).status !== 'found') failed.push(id);
  }
  return { failed, tried: ids.entities.size + ids.evidence.size };
}
