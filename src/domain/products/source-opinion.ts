import type { Candidate, NameMatch } from './affected-products.js';
import type { Installation } from './installation.js';
import { Likeness } from './names/likeness.js';
import { RELEASE_LINES } from './names/vocabulary.js';
import { mostTelling, type Opinion, statusOf } from './reasons.js';
import { comparePackageBuilds } from './versions/package-builds.js';

const DATED_RELEASE = /^(?:(?:19|20)\d\d|1[5-9]\d\d|\d\dh[12]|1[01]|[78]|r2|(?:cu|sp)\d+)$/;
/** Their releases keep their number when they are patched. */
const DISTRIBUTIONS = /^(?:\w+_linux|(?:enterprise_linux|linux_enterprise)\w*|fedora|leap|opensuse|android|solaris)$/i;
const RELEASE_CONDITION = 'the security update for this release is not installed';

/** What one source's matching listings say of an installation. */
export function opinionOf(candidates: readonly Candidate[], installation: Installation, match: NameMatch): Opinion {
  if (installation.product.isDistributionBuild)
    return opinionOfBuild(candidates.filter(isBuild), installation.product.version);
  const listed = candidates.some(isBuild) ? candidates.filter((candidate) => !isBuild(candidate)) : candidates;
  if (listed.length === 0) return { reason: 'no_range' };

  const { release } = installation;
  const ofRelease =
    release.length === 0 ? listed : listed.filter(({ product }) => isSameRelease(release, product.name.release));
  if (ofRelease.length === 0) return opinionOfOtherRelease(listed, installation);
  const opinion = opinionOfEditions(mostAlike(ofRelease, installation), installation);
  if (opinion.reason === 'release_listed' && ofRelease.some((candidate) => isUpdateOf(release, candidate)))
    return { reason: 'imprecise_version', range: opinion.range };

  const { likeness, product } = ofRelease[0] as Candidate;
  if (likeness >= Likeness.equivalent || statusOf(opinion) === 'unknown') return opinion;
  // The names differ, so the version has to show that the listed product is meant.
  const isPlausible = ofRelease.some((candidate) => closenessOf(candidate, installation) > 0);
  const isPart = installation.name.project.length > 0 && statusOf(opinion) === 'unaffected';
  const isMeant =
    likeness === Likeness.broader
      ? !installation.name.isInDictionary || (match.bySource.length > 1 && hasOwnName(match))
      : match.isDescribed || isPart;
  if (!isPlausible || !isMeant) return { reason: 'related_product', range: opinion.range };
  return { ...opinion, condition: opinion.condition ?? `it is the product listed as "${product.listing.product}"` };
}

/** "Exchange Server 2019" may be the first release or, where those are listed too, any cumulative update of it. */
function isUpdateOf(release: readonly string[], { product }: Candidate): boolean {
  return release.length > 0 && !release.some(isUpdate) && product.name.release.some(isUpdate);
}

function isUpdate(word: string): boolean {
  return word.startsWith('cu');
}

function isBuild({ product }: Candidate): boolean {
  return product.listing.kind === 'build';
}

function hasOwnName({ bySource }: NameMatch): boolean {
  return bySource.some(([first]) => first && first.likeness >= Likeness.equivalent);
}

function opinionOfBuild(builds: readonly Candidate[], version: string | undefined): Opinion {
  if (!version) return { reason: 'no_version' };
  for (const { from = '' } of builds.flatMap(({ product }) => product.listing.spans)) {
    const order = comparePackageBuilds(version, from);
    if (order === 'same' || order === 'newer')
      return { reason: order === 'same' ? 'fixed_version' : 'past_fix', range: `<${from}`, fixedIn: from };
    if (order === 'older') return { reason: 'distribution_build', fixedIn: from };
  }
  return { reason: 'distribution_build' };
}

function isSameRelease(ours: readonly string[], theirs: readonly string[]): boolean {
  if (theirs.length === 0) return true;
  return ours.includes('r2') === theirs.includes('r2') && (isWithin(ours, theirs) || isWithin(theirs, ours));
}

/** A word of five digits is a build, and no part of the release. */
function isWithin(part: readonly string[], whole: readonly string[]): boolean {
  for (const word of part) if (word.length <= 4 && !whole.includes(word)) return false;
  return true;
}

/** A release after all those listed came out with the fix. An earlier one may simply not have been assessed. */
function opinionOfOtherRelease(listed: readonly Candidate[], installation: Installation): Opinion {
  const { release } = installation;
  const sequenceOf = (words: readonly string[]): string =>
    words.map((word) => word.replace(/h1$/, '03').replace(/h2$/, '09').replace(/\D/g, '').padStart(4, '0')).join();
  const ofFamily = listed.filter(({ product }) => product.name.release[0] === release[0]);
  const peers = ofFamily.length > 0 ? ofFamily : mostAlike(listed, installation);
  const isNewer = peers.every(({ product }) => sequenceOf(product.name.release) < sequenceOf(release));
  const isOwnLine = peers.every(
    ({ likeness }) => likeness >= Likeness.equivalent && (likeness === Likeness.same || ofFamily.length > 0),
  );
  return {
    reason:
      isNewer && isOwnLine && release.every((word) => DATED_RELEASE.test(word)) ? 'outside_ranges' : 'other_release',
  };
}

/** The best-named listings, unless they are releases that only the build can choose among. */
function mostAlike(candidates: readonly Candidate[], { release }: Installation): readonly Candidate[] {
  if (candidates.length === 1) return candidates;
  if (release.length === 0 && candidates.some(({ product }) => product.name.release.length > 0)) return candidates;
  const scoreOf = ({ likeness, product }: Candidate): number =>
    likeness * 2 + Number(release.length > 0 && product.name.release.join() === release.join());
  const best = Math.max(...candidates.map(scoreOf));
  return candidates.filter((candidate) => scoreOf(candidate) === best);
}

function opinionOfEditions(all: readonly Candidate[], installation: Installation): Opinion {
  const { editions, written } = installation.name;
  if (editions.length === 0 && !written.target && all.every(({ product }) => product.name.editions.length === 0))
    return jointOpinion(all, installation);
  const targeted = all.filter(({ product }) => written.target && product.listing.target === written.target);
  const candidates = targeted.length > 0 ? [...targeted, ...all.filter(({ product }) => !product.listing.target)] : all;
  const isLine = (edition: string): boolean => RELEASE_LINES.has(edition);
  const own = candidates.filter(({ product }) => product.name.editions.some((edition) => editions.includes(edition)));
  const general = candidates.filter(({ product }) => product.name.editions.length === 0);
  if (own.length > 0) return jointOpinion(editions.some(isLine) ? own : [...own, ...general], installation);

  const mainLine = candidates.filter(({ product }) => !product.name.editions.some(isLine));
  const chosen = editions.length > 0 && general.length > 0 ? general : mainLine.length > 0 ? mainLine : candidates;
  const opinion = jointOpinion(chosen, installation);
  // A source that names no line speaks for all of them only if its ranges name this branch.
  const isOtherLine =
    mainLine.length === 0 ||
    (editions.some(isLine) &&
      (editions.includes('evolved') ||
        (editions.includes('esr') && !chosen.some((one) => closenessOf(one, installation) > 0))));
  const isOtherEdition = editions.length > 0 && general.length === 0;
  if ((isOtherLine || isOtherEdition) && statusOf(opinion) === 'affected')
    return { reason: 'other_edition', range: opinion.range };

  // With no line named, a version on another line's branch may well be of that line.
  const nearest = Math.max(...chosen.map((candidate) => closenessOf(candidate, installation)));
  const rivals = editions.some(isLine)
    ? []
    : candidates.filter((one) => !chosen.includes(one) && closenessOf(one, installation) > nearest);
  const rival = rivals.length > 0 ? jointOpinion(rivals, installation) : opinion;
  return statusOf(rival) === statusOf(opinion)
    ? opinion
    : { reason: 'other_edition', range: rival.range, fixedIn: rival.fixedIn };
}

/** Listings that may each be meant decide only together, though those of the version's own branch come first. */
function jointOpinion(candidates: readonly Candidate[], installation: Installation): Opinion {
  if (candidates.length === 1) return opinionOfListing(candidates[0] as Candidate, installation);
  const closeness = candidates.map((candidate) => closenessOf(candidate, installation));
  const nearest = Math.max(...closeness);
  const opinions: Opinion[] = [];
  for (let at = 0; at < candidates.length; at++)
    if (closeness[at] === nearest) opinions.push(opinionOfListing(candidates[at] as Candidate, installation));
  const first = mostTelling(opinions);
  const status = statusOf(first);
  const dissenting = opinions.filter((opinion) => opinion.reason !== 'no_range' && statusOf(opinion) !== status);
  const dissent = dissenting.length > 0 ? mostTelling(dissenting) : undefined;
  if (dissent)
    return statusOf(dissent) === 'unknown'
      ? dissent
      : { reason: 'other_edition', range: first.range, fixedIn: first.fixedIn };
  if (status !== 'unaffected' || opinions.length === candidates.length) return first;
  const farther = candidates.filter(
    ({ product }, at) =>
      closeness[at] !== nearest &&
      product.name.release.length === 0 &&
      !(product.listing.by === 'cna' && first.fixedIn),
  );
  const holding = farther
    .map((candidate) => opinionOfListing(candidate, installation))
    .find((opinion) => statusOf(opinion) === 'affected');
  return holding ? { reason: 'other_edition', range: holding.range, fixedIn: holding.fixedIn } : first;
}

function opinionOfListing(candidate: Candidate, installation: Installation): Opinion {
  const { listing, name, key, ranges } = candidate.product;
  const { version: written, mayBeRelease, isExact = false, scheme } = installation.product;
  // Windows is patched every month under the same name, so only a build tells.
  if (mayBeRelease && key.startsWith('windows') && !/\d{5}/.test(written ?? '')) return { reason: 'no_version' };
  if (listing.kind === 'release') {
    const isWhole = mayBeRelease && name.release.join() === installation.release.join();
    return isWhole
      ? { reason: 'release_listed', range: name.release.join(' '), condition: RELEASE_CONDITION }
      : { reason: written ? 'no_range' : 'no_version' };
  }
  const { blanket } = ranges;
  if (blanket) return blanket;
  // ".NET Framework 4.8" names the listed release again, and no build of it.
  if (written && listing.product.includes(written) && listing.product.split(/[ /]/).includes(written))
    return { reason: 'no_version' };
  const version = installation.versionFor(candidate.product);
  if (version) {
    const opinion = ranges.judge(version, isExact, scheme);
    const isWholeRelease = opinion.reason === 'in_affected_range' && DISTRIBUTIONS.test(listing.product);
    return isWholeRelease ? { ...opinion, reason: 'release_listed', condition: RELEASE_CONDITION } : opinion;
  }
  return { reason: written && !mayBeRelease ? 'incomparable_version' : 'no_version' };
}

function closenessOf(candidate: Candidate, installation: Installation): number {
  const version = installation.versionFor(candidate.product);
  return version ? candidate.product.ranges.closeness(version) : 0;
}
