import type { VNode } from 'preact';
import { defangText } from '../../../../src/domain/observables/defang.js';
import type { Pivot } from '../../api/types.js';
import { inWords } from '../../text/format.js';
import { Badge, Card, type Tone } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';

const TONES: Record<Pivot['priority'], Tone> = {
  critical: 'danger',
  high: 'warning',
  medium: 'accent',
  low: 'neutral',
};

function Method({ pivot }: { pivot: Pivot }): VNode {
  const parts = {
    'Look for': [pivot.query_intent],
    Fields: [pivot.required_fields.join(', ')],
    Window: [pivot.time_window],
    Detections: pivot.detections.map(
      ({ type, name, author }) => `${inWords(type)}: ${name}${author ? `, by ${author}` : ''}`,
    ),
    Caveats: pivot.caveats,
  };
  return (
    <dl class="method">
      {Object.entries(parts)
        .filter(([, lines]) => lines.some(Boolean))
        .map(([label, lines]) => (
          <div key={label}>
            <dt>{label}</dt>
            {lines.map((line, index) => (
              <dd key={index}>{defangText(line)}</dd>
            ))}
          </div>
        ))}
    </dl>
  );
}

export function Pivots({ pivots }: { pivots: Pivot[] }): VNode {
  return (
    <Card title="Hunt pivots" hint="What to look for next, best first.">
      {pivots.length === 0 && <Empty icon="search" title="Nothing to hunt for" />}
      <ol class="findings">
        {pivots.map((pivot, index) => (
          <li key={index}>
            <div class="title">
              <strong>{defangText(pivot.question)}</strong>
              <Badge tone={TONES[pivot.priority]}>{inWords(pivot.priority)}</Badge>
            </div>
            <p>{defangText(pivot.why)}</p>
            <details class="small">
              <summary>{inWords(pivot.pivot_type)}: how to run it</summary>
              <Method pivot={pivot} />
            </details>
          </li>
        ))}
      </ol>
    </Card>
  );
}
