import type { NameMatch, ProductMatch } from './affected-products.js';
import type { Installation } from './installation.js';
import type { Applicability, Lister } from './ranges/listing.js';
import { mostTelling, type Opinion, type Reason, statusOf } from './reasons.js';
import { opinionOf } from './source-opinion.js';

/** Whether one CVE affects one installed product, and why. */
export interface Decision {
  readonly status: Applicability;
  readonly reason: Reason;
  readonly match: ProductMatch;
  readonly range?: string;
  readonly fixedIn?: string;
  /** What must be true for the status to hold. */
  readonly condition?: string;
  /** Whose statement decided. */
  readonly by?: Lister;
}

type Statement = Opinion & { readonly by?: Lister };

const NO_BUNDLED_COPY = 'it bundles no copy of an affected product';
/** What one source can't tell for want of a finer version, another's coarser range can't either. */
const NEEDS_VERSION: readonly Reason[] = ['no_version', 'imprecise_version'];

const STATED_CLEAR: readonly Reason[] = ['fixed_version', 'past_fix', 'stated_unaffected'];

export function decide(match: NameMatch, installation: Installation): Decision {
  if (match.reason) return decisionFor(match.reason, match.match);
  const statements = match.bySource.map((candidates): Statement => {
    const { reason, range, fixedIn, condition, isBlanket } = opinionOf(candidates, installation, match);
    return { reason, range, fixedIn, condition, isBlanket, by: candidates[0]?.product.listing.by };
  });
  const { reason, range, fixedIn, condition, by } = reconcile(statements);
  return { status: statusOf({ reason }), reason, match: match.match, range, fixedIn, condition, by };
}

/** A decision that rests on no range. */
export function decisionFor(reason: Reason, match: ProductMatch): Decision {
  return {
    status: statusOf({ reason }),
    reason,
    match,
    condition: reason === 'not_listed' ? NO_BUNDLED_COPY : undefined,
  };
}

/** The CNA's statement comes first, then NVD's. */
function reconcile(all: readonly Statement[]): Statement {
  if (all.length === 1) return all[0] as Statement;
  const namedFix = all.find(({ by, reason }) => by === 'cna' && reason === 'fixed_version');
  if (namedFix) return namedFix;
  const needy = all.find(({ by, reason }) => by !== 'adp' && NEEDS_VERSION.includes(reason));
  if (needy) return needy;

  const definite = all.filter((statement) => statusOf(statement) !== 'unknown');
  const hasFix = definite.some(({ by, reason }) => by !== 'adp' && STATED_CLEAR.includes(reason));
  // Another publisher's ranges are transcribed in bulk: they fill gaps and raise doubts, but undo no fix.
  const weighed = definite.filter((statement) =>
    statusOf(statement) === 'affected'
      ? !(hasFix && (statement.isBlanket || statement.by === 'adp'))
      : statement.by !== 'adp' || definite.length === 1,
  );
  const affected = weighed.filter((statement) => statusOf(statement) === 'affected');
  const cleared = weighed.filter((statement) => statusOf(statement) === 'unaffected');
  const fixedIn = affected.find((statement) => statement.fixedIn)?.fixedIn;
  if (affected[0] && cleared[0])
    return { reason: 'sources_disagree', range: affected[0].range, fixedIn, by: affected[0].by };
  if (affected[0]) return Object.assign(mostTelling(affected), { fixedIn });
  if (!cleared[0]) return mostTelling(all);
  // A source that holds the version in a range, but may mean another edition, forbids an all-clear.
  const doubt = all.find(({ by, reason, range }) => range && reason === 'other_edition' && !(by === 'adp' && hasFix));
  return (
    doubt ?? Object.assign(mostTelling(cleared), { condition: cleared.find(({ condition }) => condition)?.condition })
  );
}
