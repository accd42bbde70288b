/** Every weight behind a signal's rank. docs/scoring.md says why. */

/** A CVE scores `floor`, and up to `range` more by its threat. An affected, exploited product is above all else. */
export const CVE_BANDS = {
  affectedExploitedExposed: { floor: 0.92, range: 0.08 },
  affectedExploited: { floor: 0.8, range: 0.11 },
  affected: { floor: 0.42, range: 0.28 },
  product: { floor: 0.3, range: 0.4 },
  vendor: { floor: 0.18, range: 0.42 },
  sameMaker: { floor: 0.1, range: 0.32 },
  unaffected: { floor: 0.08, range: 0.14 },
  unlisted: { floor: 0.04, range: 0.26 },
} as const;

/** The parts of a CVE's threat. They add up to 1. */
export const CVE_THREAT = {
  exploited: 0.25,
  freshness: 0.35,
  severity: 0.1,
  ransomware: 0.1,
  epss: 0.1,
  usedAgainstPeers: 0.1,
} as const;

export const UNEXPLOITED_FRESHNESS = 0.4;
/** For a CVE that no source has scored. */
export const ASSUMED_CVSS = 7.5;

/** Added when the product, or its kind, is among the external exposures. */
export const EXPOSED = 0.09;

/** The parts of a threat's relevance, which is at most 1. */
export const RELEVANCE = {
  exploitsProduct: 0.45,
  sector: 0.5,
  kindredSector: 0.3,
  country: 0.3,
  /** One country of a region that the caller named. */
  region: 0.18,
  entryPoint: 0.12,
  platform: 0.12,
  /** The share that counts when the target is known only from those who use the threat, or from one report. */
  secondHand: 0.6,
  /** A threat with this many targets of a kind keeps three quarters of the weight; with ever more, half. */
  targetsHalfAt: 12,
} as const;

/** Every other signal scores its category's ceiling times the sum of these parts. */
export const SIGNAL = { relevance: 0.55, activity: 0.25, freshness: 0.2 } as const;

export const CEILINGS = {
  actor_activity: 0.79,
  campaign: 0.79,
  malware_activity: 0.74,
  vendor_risk_cluster: 0.66,
  identity_abuse: 0.64,
  ioc_cluster: 0.64,
  technique_cluster: 0.58,
} as const;

export const ACTIVITY = {
  /** A report counts as this many indicators. */
  report: 15,
  halfAt: 40,
  activeFrom: 15,
  widespreadFrom: 200,
  /** The share of its actor's activity that a campaign gets when it has none of its own. */
  indirect: 0.35,
} as const;

/** An old flaw is seldom in a version that is run today, so one that can't be judged falls to `least` with age. */
export const OLD_UNJUDGED = { least: 0.3, halfLifeYears: 2.5 } as const;

export const FRESHNESS_HALF_LIFE_DAYS = { activity: 21, cve: 90 } as const;

/** Factors that lower a score. Each shows in `suppression_reasons`. */
export const SUPPRESSION = {
  seen: 0.35,
  /** Without `seen_since`, the activity that counts as a change may be what the caller already saw. */
  perhapsSeen: 0.7,
  otherPlatform: 0.4,
  indirectActivity: 0.6,
  /** A technique that is also listed as identity abuse. */
  listedTwice: 0.5,
  /** For each better signal of its category. */
  sameCategory: 0.93,
  /** For each better signal on the same subject or product. */
  sameSubject: 0.8,
  /** In place of those two, for each better CVE from which a listed product is also safe. */
  alsoCleared: 0.97,
} as const;

/** A cluster is left out when others that are shown hold this share of its indicators. */
export const REPEATED_CLUSTER_FROM = 0.75;

/** The share of a reply that is kept for the best signal of each category. */
export const RESERVED_SHARE = 0.4;

export const PRIORITY_FROM = [
  ['urgent', 0.8],
  ['high', 0.52],
  ['medium', 0.32],
  ['low', 0.15],
] as const;

export const TECHNIQUES = {
  /** How a technique itself meets the environment. */
  fit: { surface: 1, cloud: 0.9, hosting: 0.5 },
  /** The share of its relevance that is this fit; the rest comes from the threats that use it. */
  fitShare: { technique_cluster: 0.4, identity_abuse: 0.7 },
  relevanceHalfAt: 0.5,
  threatsHalfAt: 3,
  /** With this many known users, a technique counts half. */
  commonAt: 150,
  volumePerThreat: 8,
  /** An active threat is known for the technique; no source says that it used it this time. */
  confidenceShare: 0.8,
} as const;

export const VENDOR = {
  relevance: { product: 0.9, named: 0.7, sameMaker: 0.35 },
  lookbackDays: 365,
  /** What a CVE from before the window counts for. */
  earlierShare: 0.25,
  cvesHalfAt: 3,
} as const;
