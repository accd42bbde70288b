/** Every weight behind a pivot's rank. docs/scoring.md says why. */

/** The score of each pivot that isn't about one technique. */
export const PIVOT_SCORES = {
  escalation: 0.99,
  suppression: 0.9,
  exposure: { affected: 0.98, subject: 0.92, unknown: 0.8, unlisted: 0.56, unaffected: 0.2 },
  sweep: { malicious: 0.95, suspicious: 0.8, unknown: 0.6, benign: 0.2 },
  /** What made or followed the contact, as a share of the sweep's score. */
  followUpShare: 0.93,
  doubt: 0.5,
  /** Times the tie of the threat that the rules name. */
  ownRules: 0.66,
  observedTechnique: 0.9,
  describedRules: 0.7,
  indicators: { fresh: 0.72, old: 0.42, unlisted: 0.4 },
  tool: 0.66,
  baseline: 0.25,
} as const;

/** A technique's score is the product of its tie to the subject and of these. */
export const TECHNIQUE = {
  /** The share of the score that depends on how few others use it. */
  distinctiveness: 0.5,
  /** The support from which a tie counts in full. One that many reports describe is a habit, not an episode. */
  fullSupport: 0.85,
  /** Known only from one of an actor's campaigns. */
  throughCampaign: 0.85,
  /** By the best detection that the caller's platforms have. A rule's fit adds up to what is left to 1. */
  detection: { rule: 0.7, analytic: 0.7, none: 0.3 },
  /** Stages that a defender can't see, or whose activity looks like an administrator's. Others count in full. */
  stage: new Map([
    ['reconnaissance', 0.3],
    ['resource-development', 0.2],
    ['discovery', 0.68],
    ['collection', 0.88],
    ['stealth', 0.88],
    ['defense-evasion', 0.88],
  ]),
  /** Each earlier pivot of the same stage or kind lowers the next by this factor. */
  repetition: 0.92,
} as const;

/** How closely a technique is tied to what was asked about. */
export const TIES = {
  observed: 1,
  own: 1,
  described: 0.85,
  narrower: 0.75,
  related: 0.72,
  accompanying: 0.6,
  hearsay: 0.5,
} as const;

/** A rule's fit to a procedure is the sum of these. */
export const RULE_FIT = {
  level: 0.35,
  sharedWords: 0.65,
  /** The summed rarity of shared words at which they count half. */
  wordsHalfAt: 6,
  namesSubject: 0.4,
  namesItsTool: 0.15,
  /** It is for a sub-technique, which may not be the form that was used. */
  forOneForm: -0.12,
  /** It only repeats what an antivirus product already found. */
  relaysAnAlert: -0.2,
  perFurtherTechnique: -0.03,
  /** It reads another platform's logs than the likely one. This lowers its place among the rules, and not its fit. */
  otherPlatform: -0.3,
  /** From this fit on, a rule is about the procedure and not only its technique. */
  fitting: 0.8,
} as const;

/** Factors for what the caller says of its environment. */
export const ENVIRONMENT = { identityWithoutMfa: 1.15, entryWhenExposed: 1.15, entryWhenUnexposed: 0.8 } as const;

export const PRIORITY_FROM = [
  ['critical', 0.94],
  ['high', 0.55],
  ['medium', 0.35],
] as const;

export const CHAIN = {
  stepsHalfAt: 1,
  /** A chain's confidence, as a share, when its threat is not the subject. */
  attributed: 0.8,
  lookalike: 0.4,
  /** The number of techniques at which a repertoire is full enough to tell a story and short enough to be one. */
  tellingSize: 35,
} as const;
