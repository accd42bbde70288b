import type { VNode } from 'preact';
import { defangName, defangText, isIndicator } from '../../../../src/domain/observables/defang.js';
import type { Candidate } from '../../api/types.js';
import { formatPercent, inWords, shorten } from '../../text/format.js';
import { Badge, Card, Named } from '../../ui/layout.js';
import { Empty, Warning } from '../../ui/states.js';
import { EvidenceList } from './evidence.js';
import { Graph } from './graph.js';
import { Pivots } from './pivots.js';
import type { Depth, Stop, Target } from './trail.js';
import { ScoreBreakdown, Verdict } from './verdict.js';

type Follow = (target: Target, depth?: Depth) => void;

function Candidates({
  title,
  candidates,
  onFollow,
}: {
  title: string;
  candidates: Candidate[];
  onFollow: Follow;
}): VNode {
  return (
    <Card title={title} hint="Choose the one that you mean.">
      <div class="candidates">
        {candidates.map((candidate) => (
          <button key={candidate.canonical_id} type="button" onClick={() => onFollow(candidate)}>
            <Badge tone="accent">{inWords(candidate.entity_type)}</Badge>
            <Named
              name={defangName(candidate.entity_type, candidate.canonical_name)}
              detail={`${inWords(candidate.match_type)} match on “${defangText(candidate.matched_on)}”, ${formatPercent(candidate.score)}`}
            />
            <code class="muted small prose">{defangText(candidate.canonical_id)}</code>
          </button>
        ))}
      </div>
    </Card>
  );
}

export function Answer({ stop: { label, investigation }, onFollow }: { stop: Stop; onFollow: Follow }): VNode {
  const { resolution } = investigation;
  const { status, candidates, canonical_id: id, entity_type: type, canonical_name: name } = resolution;
  const asked = `“${shorten(defangText(label), 80)}”`;
  const gaps = investigation.metadata.degraded_reasons;
  const warning = gaps.length > 0 && (
    <Warning>This answer may be incomplete: {gaps.map((gap) => gap.replace('_', ' ')).join('; ')}.</Warning>
  );

  if (status === 'ambiguous')
    return <Candidates title={`${asked} is ambiguous`} candidates={candidates} onFollow={onFollow} />;
  if (!investigation.assessment || !id || !type || !name) {
    return (
      <>
        {warning}
        <div class="panel">
          <Empty icon="search" title={`Nothing is known as ${asked}`}>
            No source has this name, which doesn't make it harmless. Check the spelling, or try an alias or an id.
          </Empty>
        </div>
      </>
    );
  }

  const { assessment } = investigation;
  const evidence = investigation.evidence?.items ?? [];
  const related = investigation.relationships?.items ?? [];
  const indicators = related.filter((item) => isIndicator(item.target_entity_type)).map((item) => item.canonical_name);
  const isCut =
    investigation.metadata.truncated ||
    Boolean(investigation.evidence?.next_cursor ?? investigation.relationships?.next_cursor);
  const others = candidates.filter((candidate) => candidate.canonical_id !== id);
  return (
    <>
      {warning}
      <Verdict name={label} type={type} resolution={resolution} assessment={assessment} />
      <div class="columns">
        <ScoreBreakdown assessment={assessment} />
        <Graph name={label} type={type} related={related} onFollow={onFollow} />
      </div>
      <div class="columns">
        <EvidenceList items={evidence} indicators={isIndicator(type) ? [name, ...indicators] : indicators} />
        <Pivots pivots={investigation.hunt_pivots?.recommended_pivots ?? []} />
      </div>
      {isCut && assessment.metadata.detail_level !== 'deep' && (
        <button
          type="button"
          class="more"
          onClick={() => onFollow({ canonical_id: id, entity_type: type, canonical_name: name }, 'deep')}
        >
          There is more: investigate again in depth
        </button>
      )}
      {others.length > 0 && <Candidates title="Other matches" candidates={others} onFollow={onFollow} />}
    </>
  );
}
