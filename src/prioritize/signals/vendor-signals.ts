import { compareText, dateOf, listed, namesOf, saturate } from '../../domain/index.js';
import type { CveFacts } from '../../knowledge/index.js';
import { echo } from '../environment.js';
import type { ListedVendor } from '../inventory.js';
import { cveEvidence, type Factors, freshnessOf, levelOf, scoreOf, type Signal, signalId } from '../signal.js';
import { ACTIVITY, VENDOR } from '../weights.js';
import type { Situation } from './situation.js';

const SEVERAL = 2;

export function vendorSignals(situation: Situation): Signal[] {
  return [...situation.inventory.vendors].flatMap(([key, vendor]) => signalOf(key, vendor, situation) ?? []);
}

function signalOf(
  key: string,
  vendor: ListedVendor,
  { landscape: { window }, inventory }: Situation,
): Signal | undefined {
  const addedOn = (cve: CveFacts): number => cve.kevAddedDay ?? -Infinity;
  const lately = vendor.cves.filter(
    (cve) => addedOn(cve) > window.end - VENDOR.lookbackDays && addedOn(cve) <= window.end,
  );
  // A vendor that only ships another's product doesn't answer for its record.
  const ofYear = lately.filter(({ makerKey }) => makerKey === key);
  const ofWindow = ofYear.filter((cve) => addedOn(cve) >= window.start);
  // A vendor's record shows over months, so a quiet window falls back on the year.
  const cves = ofWindow.length >= SEVERAL ? ofWindow : ofYear;
  const [newest] = cves.sort((a, b) => addedOn(b) - addedOn(a) || compareText(b.id, a.id));
  if (!newest || cves.length < SEVERAL) return undefined;

  const open = cves.filter(({ id }) => (inventory.findings.get(id)?.status ?? 'unaffected') !== 'unaffected');
  const factors: Factors = {
    relevance: VENDOR.relevance[open.length > 0 ? 'product' : vendor.isNamed ? 'named' : 'sameMaker'],
    activity: saturate(ofWindow.length + VENDOR.earlierShare * (ofYear.length - ofWindow.length), VENDOR.cvesHalfAt),
    freshness: freshnessOf(addedOn(newest), window.end),
  };
  const period = cves === ofWindow ? `the last ${window.end - window.start} days` : 'the last year';
  return {
    id: signalId('vendor_risk_cluster', key),
    category: 'vendor_risk_cluster',
    topic: `vendor ${key}`,
    score: scoreOf('vendor_risk_cluster', factors),
    pinned: false,
    cleared: false,
    unreserved: false,
    changesAfter(day) {
      const added = cves.filter((cve) => addedOn(cve) > day).map(({ name }) => name);
      return added.length > 0
        ? [{ text: `added_to_kev: ${listed(added)}, the latest on ${dateOf(addedOn(newest))}` }]
        : [];
    },
    describe() {
      const name = newest.kev?.vendor ?? vendor.written;
      const products = listed([...new Set(cves.map(({ kev }) => kev?.product ?? ''))]);
      const openNames = namesOf(open);
      return {
        title: `${name}: ${cves.length} CVEs became known exploited in ${period}`,
        subject: { id: newest.id, type: 'cve', name: newest.name },
        action: 'review_controls',
        advice: `They are in ${products}. List your ${name} products with their versions, patch them sooner than others, and keep their management interfaces off the internet.`,
        confidence: 0.95,
        freshness: factors.freshness,
        level: levelOf(ACTIVITY.report * ofWindow.length),
        reasons: [
          vendor.isNamed
            ? `${vendor.field}: you list ${echo(vendor.written)}`
            : `products: ${name} makes ${echo(vendor.written)}`,
          ...(open.length > 0 ? [`products: ${openNames} may affect what you listed`] : []),
        ],
        suppressions: cves === ofWindow ? [] : ['outside_window: most of its CVEs are older than the window'],
        evidence: cves.slice(0, 5).flatMap((cve) => cveEvidence(cve).slice(0, 1)),
        firstDay: addedOn(cves.at(-1) ?? newest),
        lastDay: addedOn(newest),
        factors: { ...factors, cves: cves.length },
      };
    },
  };
}
