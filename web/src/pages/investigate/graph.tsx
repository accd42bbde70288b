import type { VNode } from 'preact';
import { defangName } from '../../../../src/domain/observables/defang.js';
import type { Relationship } from '../../api/types.js';
import { inWords, shorten } from '../../text/format.js';
import { Card } from '../../ui/layout.js';
import { Empty } from '../../ui/states.js';
import type { Target } from './trail.js';

const WIDTH = 660;
const ROW = 46;
/** How far from the middle the nodes stand, level with it and at the top and bottom. */
const REACH = { level: 140, ends: 85 };
const COLOURED_TYPES = ['technique', 'malware', 'campaign', 'actor', 'ioc'];

const colourOf = (type: string): string => `series-${COLOURED_TYPES.indexOf(type) + 1 || 6}`;

interface Placed {
  item: Relationship;
  x: number;
  y: number;
}

/** Two arcs around the subject, with like types together, so that no two labels can overlap. */
function place(related: Relationship[]): Placed[] {
  const items = related.toSorted((a, b) => a.target_entity_type.localeCompare(b.target_entity_type));
  const half = Math.ceil(items.length / 2);
  return [items.slice(0, half), items.slice(half)].flatMap((side, sideIndex) =>
    side.map((item, index) => {
      const offset = index - (side.length - 1) / 2;
      const reach = REACH.level - (REACH.level - REACH.ends) * ((2 * offset) / half) ** 2;
      return { item, x: sideIndex === 0 ? -reach : reach, y: offset * ROW };
    }),
  );
}

function Node({
  item,
  x,
  y,
  subject,
  onFollow,
}: Placed & { subject: string; onFollow: (target: Target) => void }): VNode {
  const { target_entity_type: type, metadata } = item;
  const name = defangName(type, item.canonical_name);
  const kind = [inWords(metadata.indicator_type ?? type), metadata.external_id].filter(Boolean).join(' ');
  const predicate = metadata.predicate.replaceAll('_', ' ');
  const outgoing = metadata.direction === 'outgoing';
  const side = Math.sign(x);
  // The arrowhead stands beside the node, and points the way that the predicate reads.
  const [tip, length] = outgoing ? [x - side * 7, -side * 8] : [x - side * 16, side * 8];
  const [anchor, textX] = x < 0 ? (['end', x - 14] as const) : (['start', x + 14] as const);
  const open = (): void => onFollow({ ...item, entity_type: type });
  return (
    <g class={`link ${colourOf(type)}`}>
      <path d={`M0,0 C${x * 0.45},0 ${x * 0.35},${y} ${x - side * 16},${y} H${x}`} />
      <g
        class="node"
        role="button"
        tabindex={0}
        aria-label={`Investigate ${name}`}
        onClick={open}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          event.preventDefault();
          open();
        }}
      >
        <title>{(outgoing ? [subject, predicate, name] : [name, predicate, subject]).join(' ')}</title>
        <rect x={x < 0 ? -WIDTH / 2 + 1 : x - 14} y={y - 20} width={WIDTH / 2 - Math.abs(x) + 13} height={40} rx={8} />
        <polygon points={`${tip},${y} ${tip + length},${y - 4} ${tip + length},${y + 4}`} />
        <circle cx={x} cy={y} r={6} />
        <text x={textX} y={y - 2} text-anchor={anchor}>
          {shorten(name, 26)}
        </text>
        <text class="detail" x={textX} y={y + 12} text-anchor={anchor}>
          {shorten(`${kind} · ${predicate}`, 36)}
        </text>
      </g>
    </g>
  );
}

interface GraphProps {
  name: string;
  type: string;
  related: Relationship[];
  onFollow: (target: Target) => void;
}

export function Graph({ name, type, related, onFollow }: GraphProps): VNode {
  const height = Math.max(3, Math.ceil(related.length / 2)) * ROW;
  const label = shorten(name, 16);
  const width = 28 + label.length * 8;
  return (
    <Card title="Relationships" hint="The strongest links. Choose one to investigate it.">
      {related.length === 0 ? (
        <Empty icon="tree" title="No source links it to anything" />
      ) : (
        <div class="graph">
          <svg viewBox={`${-WIDTH / 2} ${-height / 2} ${WIDTH} ${height}`} role="group" aria-label={`Links of ${name}`}>
            {place(related).map((placed, index) => (
              <Node key={index} {...placed} subject={name} onFollow={onFollow} />
            ))}
            <g class={`subject ${colourOf(type)}`}>
              <rect x={-width / 2} y={-17} width={width} height={34} rx={17} />
              <text y={5} text-anchor="middle">
                {label}
              </text>
            </g>
          </svg>
        </div>
      )}
    </Card>
  );
}
