import type { VNode } from 'preact';
import { defangText } from '../../../../src/domain/observables/defang.js';
import type { Assessment, Resolution } from '../../api/types.js';
import { formatCount, formatPercent, inWords } from '../../text/format.js';
import { Badge, Card, Figures, type Tone } from '../../ui/layout.js';

const URGENCY_TONES: Record<Assessment['priority']['decision_urgency'], Tone> = {
  immediate: 'danger',
  this_week: 'warning',
  this_month: 'accent',
  monitor: 'neutral',
  none: 'neutral',
};
const DISPOSITION_TONES: Record<string, Tone> = { malicious: 'danger', suspicious: 'warning', benign: 'good' };

/** Signals that only some kinds of assessment have. */
interface Findings {
  disposition?: string;
  known_exploited?: boolean;
}

function Sentences({ title, of }: { title: string; of: string[] }): VNode | null {
  if (of.length === 0) return null;
  return (
    <div>
      <h3 class="label">{title}</h3>
      <ul class="sentences">
        {of.map((sentence, index) => (
          <li key={index}>{defangText(sentence)}</li>
        ))}
      </ul>
    </div>
  );
}

interface VerdictProps {
  name: string;
  type: string;
  resolution: Resolution;
  assessment: Assessment;
}

export function Verdict({ name, type, resolution, assessment }: VerdictProps): VNode {
  const { priority, signals, confidence, metadata } = assessment;
  const { disposition, known_exploited } = signals as Findings;
  const match = resolution.candidates.find(({ canonical_id }) => canonical_id === resolution.canonical_id);
  const indirect =
    match &&
    match.matched_on !== match.canonical_id &&
    ['alias', 'external_id', 'in_text', 'fuzzy'].includes(match.match_type);
  const tone = URGENCY_TONES[priority.decision_urgency];
  return (
    <section class={`card verdict ${tone}`} aria-label="Verdict">
      <header>
        <div>
          <h2>{name}</h2>
          <p class="muted">
            {disposition && <Badge tone={DISPOSITION_TONES[disposition]}>{inWords(disposition)}</Badge>}
            {known_exploited && <Badge tone="danger">Known exploited</Badge>}
            {match?.match_type === 'fuzzy' && <Badge tone="warning">Approximate match</Badge>}
            {inWords(type)}
            {indirect && ` · matched on “${defangText(match.matched_on)}”`} · knowledge version{' '}
            {metadata.knowledge_version}
          </p>
        </div>
        <Figures
          values={{
            Urgency: <span class="toned">{inWords(priority.decision_urgency)}</span>,
            Action: inWords(signals.recommended_action_type),
            Score: priority.ranking_score.toFixed(2),
            Confidence: formatPercent(confidence),
          }}
        />
      </header>
      <div class="advice">
        <Sentences title="Recommended" of={assessment.recommended_actions} />
        <Sentences title="Caveats" of={assessment.caveats} />
      </div>
    </section>
  );
}

export function ScoreBreakdown({
  assessment: { metadata, priority, rationale_codes },
}: {
  assessment: Assessment;
}): VNode {
  // Not the longest part alone, which would make a low score look full.
  const longest = Math.max(0.4, ...metadata.score_components.map(({ value }) => Math.abs(value)));
  const parts = new Set(metadata.score_components.map(({ name }) => name));
  const otherReasons = rationale_codes.filter((code) => !parts.has(code));
  return (
    <Card title="Score breakdown" hint="The parts add up to the score.">
      <dl class="score">
        {metadata.score_components.map(({ name, value, evidence_ids }, index) => (
          <div key={index}>
            <dt>
              {inWords(name)}{' '}
              {evidence_ids.length > 0 && (
                <span class="muted small">cites {formatCount(evidence_ids.length, 'record')}</span>
              )}
            </dt>
            <dd>
              {value > 0 && '+'}
              {value.toFixed(4)}
            </dd>
            <dd class="meter" aria-hidden="true">
              <span class={value < 0 ? 'good' : 'accent'} style={{ width: `${(100 * Math.abs(value)) / longest}%` }} />
            </dd>
          </div>
        ))}
        <div class="total">
          <dt>Score</dt>
          <dd>{priority.ranking_score.toFixed(4)}</dd>
        </div>
      </dl>
      <div class="tags">
        {otherReasons.map((code) => (
          <Badge key={code}>{inWords(code)}</Badge>
        ))}
      </div>
    </Card>
  );
}
