import { listed } from '../../domain/index.js';
import type { Entity } from '../../knowledge/index.js';
import type { ObservedValue } from '../hunt.dto.js';
import { type Hunt, type Lead, usableRules } from '../hunt.js';
import type { Observations } from '../observations.js';
import { lazily } from '../playbook.js';
import { wordsIn } from '../rule-words.js';
import { PIVOT_SCORES, TIES } from '../weights.js';
import { techniqueLeads } from './technique-pivots.js';
import { logsOf } from './threat-pivots.js';
import { neighbourLeads } from './topic-pivots.js';

/** More than a reply can show. */
const MOST_TECHNIQUES = 20;
const MOST_EXPANDED = 3;
const MOST_WORDS = 40;

/** The pivots for techniques that were seen or described, and for values that no source could list. */
export function behaviourLeads({ techniques, described, artefacts, summary }: Observations, hunt: Hunt): Lead[] {
  const { playbook } = hunt;
  const words = new Set([...wordsIn(summary)].slice(0, MOST_WORDS));
  const seen = (some: readonly Entity[], strength: number, preface: string): Lead[] => {
    const procedures = some.slice(0, MOST_TECHNIQUES).map((technique) => {
      const plain = { ...playbook.plainProcedure(technique), worth: PIVOT_SCORES.observedTechnique };
      return words.size > 0 ? { ...plain, rules: lazily(() => playbook.rulesOf(technique).fit(words)) } : plain;
    });
    return techniqueLeads(procedures, { strength, preface }, hunt);
  };
  return [
    ...seen(techniques, TIES.observed, 'You observed it; find where else it happened.'),
    ...seen(described, TIES.described, 'Your description suggests it.'),
    ...[...techniques, ...described].slice(0, MOST_EXPANDED).flatMap((technique) => neighbourLeads(technique, hunt)),
    ...describedRuleLeads(words, hunt),
    ...artefactLeads(artefacts),
  ];
}

function describedRuleLeads(words: ReadonlySet<string>, hunt: Hunt): Lead[] {
  const rules = usableRules(hunt.playbook.words.search(words), hunt).slice(0, 5);
  const [best] = rules;
  if (!best) return [];
  const draft: Lead['draft'] = () => ({
    type: 'telemetry_search',
    question: 'Do the rules that resemble your description match, here or on other hosts?',
    intent: `Run them over ${logsOf(rules)} events, starting with the host where it was seen.`,
    why: `Their titles share words with your description, as "${best.card.title}" does.`,
    confidence: 0.4,
    days: 30,
    related: hunt.playbook.book.subjectsOf(best),
    evidenceIds: rules.map(({ evidenceId }) => evidenceId),
    caveats: ['Chosen by wording alone.'],
    rules,
  });
  return [{ key: 'described rules', kind: 'rules', score: PIVOT_SCORES.describedRules, draft }];
}

function artefactLeads(artefacts: readonly ObservedValue[]): Lead[] {
  const isAccount = ({ type = '' }: ObservedValue): boolean => /^(?:user(?![ _-]?agent)|account)/i.test(type);
  return [artefacts.filter(isAccount), artefacts.filter((artefact) => !isAccount(artefact))].flatMap(
    (group): Lead[] => {
      const [first] = group;
      if (!first) return [];
      const values = listed(group.map(({ value }) => JSON.stringify(value)));
      const particulars = isAccount(first)
        ? ({
            type: 'identity_pivot',
            question: `What did ${values} do before and after the event?`,
            intent:
              'Review its sign-ins, MFA and privilege changes and the hosts that it reached, against its usual month.',
            fields: ['timestamp', 'user', 'source_ip', 'event_outcome', 'mfa_result'],
          } as const)
        : ({
            type: 'telemetry_search',
            question: `Where else does ${values} appear?`,
            intent: 'Search process, file and network events for the exact text. Count the hosts, and find the first.',
            fields: ['timestamp', 'host', 'process_name', 'command_line', 'file_path', 'file_hash'],
          } as const);
      const why = 'It is no address, domain, URL, hash or email address, so only your own logs can speak of it.';
      const draft: Lead['draft'] = () => ({
        ...particulars,
        why,
        confidence: 0.3,
        days: 30,
        related: [],
        evidenceIds: [],
      });
      return [
        { key: `artefact ${particulars.type}`, kind: particulars.type, score: PIVOT_SCORES.sweep.unknown, draft },
      ];
    },
  );
}
