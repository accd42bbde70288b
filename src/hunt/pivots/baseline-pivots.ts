import { type Identity, listed } from '../../domain/index.js';
import { libraryOf } from '../../knowledge/index.js';
import { analyticsByNumber, type Hunt, type Lead } from '../hunt.js';
import { PIVOT_SCORES } from '../weights.js';

const LONGEST_NAME_WORDS = 3;

/** The first steps of any investigation, for when the sources have little or nothing to go on. */
export function baselineLeads(subject: Identity | undefined, unknownName: string | undefined, hunt: Hunt): Lead[] {
  const reports = subject ? libraryOf(hunt.inquiry).reportsOf(subject.id).slice(0, 5) : [];
  const common = {
    why: `The sources hold little on how to find ${subject?.name ?? 'this'}, so start from your own records.`,
    confidence: 0.2,
    days: 30,
    related: subject ? [subject] : [],
    evidenceIds: [],
  };
  const aliases = subject ? [subject.name, ...(hunt.playbook.graph.entity(subject.id)?.aliases ?? [])] : [];
  if (unknownName && unknownName.split(' ').length <= LONGEST_NAME_WORDS) aliases.push(JSON.stringify(unknownName));
  const drafts: Lead['draft'][] = [
    () => ({
      ...common,
      type: 'telemetry_search',
      question:
        aliases.length > 0
          ? `Has any alert named ${aliases.length > 1 ? 'one of ' : ''}${listed(aliases, 5)}?`
          : 'What else happened on the same host and account?',
      intent:
        aliases.length > 0
          ? `Search endpoint, mail and network alerts for these names.${reports[0] ? ` Take indicators from its reports, such as "${reports[0].title}".` : ''}`
          : 'Build a timeline of the hour around the event. Collect its addresses, domains and hashes, and ask again with them.',
      evidenceIds: reports.map(({ evidenceId }) => evidenceId),
      fields: ['timestamp', 'host', 'user', 'alert_name'],
    }),
    () => ({
      ...common,
      type: 'process_pivot',
      question: 'Did a rare process or script run on the hosts in question?',
      intent:
        'List their processes by how few other hosts run them, and read the parents and command lines of the rarest.',
      analytics: analyticsByNumber('T1059', hunt),
    }),
    () => ({
      ...common,
      type: 'network_pivot',
      question: 'Did those hosts contact a destination that is new to the organisation?',
      intent: 'List their destinations by first contact and by how few hosts use them; look for even intervals.',
      analytics: analyticsByNumber('T1071', hunt),
    }),
    () => ({
      ...common,
      type: 'identity_pivot',
      question: 'Did their accounts sign in from a new place or gain rights?',
      intent: 'Compare their sign-ins, MFA changes and group changes with the month before.',
      analytics: analyticsByNumber('T1078', hunt),
    }),
  ];
  return drafts.map((draft, at) => ({
    key: `baseline ${at}`,
    kind: `baseline ${at}`,
    score: PIVOT_SCORES.baseline,
    draft,
  }));
}
