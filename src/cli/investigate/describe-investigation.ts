import { styleText } from 'node:util';
import type { AssessmentReply } from '../../assessments/index.js';
import { abridge, defangName, defangText } from '../../domain/index.js';
import type { InvestigationReply } from '../../investigations/index.js';
import type { Resolution } from '../../resolution/index.js';
import { printable } from '../printable.js';

type Style = Parameters<typeof styleText>[0];
/** A link is a source's own page, and is the only thing that is shown as it is. */
type Line = string | { link: string };

const LONGEST_LINE = 400;
const COLOUR_OF: Record<string, Style> = {
  malicious: 'red',
  affected: 'red',
  immediate: 'red',
  suspicious: 'yellow',
  this_week: 'yellow',
  benign: 'green',
  unaffected: 'green',
};

const words = (code: string): string => code.replaceAll('_', ' ');
const safe = (text: string): string => defangText(abridge(printable(text), LONGEST_LINE));

/** An investigation for a person: the verdict first, then its reasons, its evidence and what to do. */
export function describeInvestigation(reply: InvestigationReply, inColour: boolean): string {
  const paint = (style: Style | undefined, text: string): string => (inColour && style ? styleText(style, text) : text);
  const section = (title: string, lines: readonly Line[]): string[] =>
    lines.length === 0
      ? []
      : [
          '',
          paint('bold', title),
          ...lines.map((line) =>
            typeof line === 'string' ? `  ${safe(line)}` : `    ${paint('dim', printable(line.link))}`,
          ),
        ];

  const { resolution, assessment, evidence, relationships, hunt_pivots: hunt, metadata } = reply;
  const gaps = section('Gaps in the sources', metadata.degraded_reasons);
  if (!assessment) {
    const candidates = resolution.candidates.map(
      ({ canonical_id, canonical_name, entity_type }) => `${canonical_id}: ${canonical_name} (${words(entity_type)})`,
    );
    const verdict =
      resolution.status === 'ambiguous'
        ? 'is ambiguous. Ask again with one of these ids, or with --type.'
        : 'is not a name or indicator that is known.';
    return [`"${safe(reply.input)}" ${verdict}`, ...section('Candidates', candidates), ...gaps].join('\n');
  }

  const { headline, details } = verdictOf(assessment);
  const relatedTypes = [...new Set(relationships?.items.map((item) => item.relationship_type))];
  return [
    `${paint('bold', safe(defangName(resolution.entity_type ?? '', resolution.canonical_name ?? '')))}  ${safe(originOf(resolution, reply.input))}`,
    `${paint('bold', paint(COLOUR_OF[headline], safe(words(headline).toUpperCase())))}  ${safe(details.join(' · '))}`,
    ...section(
      'Why',
      assessment.metadata.score_components.map(
        ({ name, value }) => `${value < 0 ? '-' : '+'}${Math.abs(value).toFixed(2)} ${words(name)}`,
      ),
    ),
    ...section('Your products', productsOf(assessment)),
    ...section(
      'Next steps',
      assessment.recommended_actions.map((action) => `- ${action}`),
    ),
    ...section('Hunt', hunt?.recommended_pivots.map(({ priority, question }) => `- [${priority}] ${question}`) ?? []),
    ...section(
      'Evidence',
      evidence?.items.flatMap(({ stance, title, published_date, source_url }) => [
        `- ${stance}: ${title}${published_date ? ` (${published_date.slice(0, 10)})` : ''}`,
        ...(source_url && source_url !== resolution.canonical_name ? [{ link: source_url }] : []),
      ]) ?? [],
    ),
    ...section(
      'Related',
      relatedTypes.map(
        (type) =>
          `${words(type)}: ${relationships?.items.flatMap((item) => (item.relationship_type === type ? item.canonical_name : [])).join('; ')}`,
      ),
    ),
    ...section(
      'Caveats',
      assessment.caveats.map((caveat) => `- ${caveat}`),
    ),
    ...gaps,
  ].join('\n');
}

function originOf({ entity_type, candidates: [best] }: Resolution, input: string): string {
  const guessed = best?.match_type === 'fuzzy' ? `, taking "${input}" for a typo of "${best.matched_on}"` : '';
  return `${words(entity_type ?? '')}${guessed || (best?.match_type === 'alias' ? `, also called ${best.matched_on}` : '')}`;
}

function verdictOf({ signals, confidence, assessment_type }: AssessmentReply): { headline: string; details: string[] } {
  const { disposition, applicability, known_exploited, decision_urgency, recommended_action_type, ranking_score } =
    signals as typeof signals & {
      disposition?: string;
      applicability?: string;
      known_exploited?: boolean;
    };
  // Without an inventory, applicability is always unknown and says nothing of the CVE.
  const finding = assessment_type === 'environment_assessment' ? applicability : disposition;
  return {
    headline: finding ?? decision_urgency,
    details: [
      ...(known_exploited ? ['known to be exploited'] : []),
      ...(finding ? [`urgency: ${words(decision_urgency)}`] : []),
      `action: ${words(recommended_action_type)}`,
      `score ${ranking_score.toFixed(2)}`,
      `confidence ${confidence.toFixed(2)}`,
    ],
  };
}

function productsOf({ metadata }: AssessmentReply): string[] {
  const { applicability = [] } = metadata as {
    applicability?: { product: string; status: string; reason: string; fixed_in?: unknown }[];
  };
  return applicability.map(
    ({ product, status, reason, fixed_in }) =>
      `${product}: ${status} (${words(reason)})${typeof fixed_in === 'string' ? `, fixed in ${fixed_in}` : ''}`,
  );
}
