import type { VNode } from 'preact';
import { defangText } from '../../../../src/domain/observables/defang.js';
import type { Evidence } from '../../api/types.js';
import { safeLink } from '../../text/safe-link.js';
import { formatDay, inWords } from '../../text/format.js';
import { Badge, Card, type Tone } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';

const TONES: Record<Evidence['stance'], Tone> = { supports: 'accent', contradicts: 'warning', contextual: 'neutral' };

function Item({ item, indicators }: { item: Evidence; indicators: string[] }): VNode {
  const link = safeLink(item.source_url, indicators);
  const { source } = item.attributes as { source?: string };
  const facts = [inWords(item.evidence_type), source, item.published_date && formatDay(item.published_date)];
  return (
    <li>
      <div class="title">
        <strong>{defangText(item.title)}</strong>
        <Badge tone={TONES[item.stance]}>{inWords(item.stance)}</Badge>
      </div>
      <p>{defangText(item.summary_stub)}</p>
      <p class="muted small">
        {facts.filter(Boolean).join(' · ')}
        {link && (
          <>
            {' · '}
            <a href={link.href} target="_blank" rel="noopener noreferrer">
              {link.hostname}
            </a>
          </>
        )}
      </p>
    </li>
  );
}

export function EvidenceList({ items, indicators }: { items: Evidence[]; indicators: string[] }): VNode {
  return (
    <Card title="Evidence" hint="What the sources state, strongest first.">
      {items.length === 0 && <Empty icon="book" title="No source says anything about it" />}
      <ul class="findings">
        {items.map((item) => (
          <Item key={item.evidence_id} item={item} indicators={indicators} />
        ))}
      </ul>
    </Card>
  );
}
