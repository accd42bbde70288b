import { hash } from 'node:crypto';
import type { RecordTable } from '../store/record-table.js';
import type { Part } from '../store/source.js';

export const RULE_LEVELS = ['informational', 'low', 'medium', 'high', 'critical'] as const;
type RuleLevel = (typeof RULE_LEVELS)[number];

export interface LogSource {
  readonly product?: string;
  readonly category?: string;
  readonly service?: string;
}

/** What a Sigma rule says of itself. */
export interface RuleCard {
  readonly title: string;
  readonly description?: string;
  readonly author?: string;
  readonly status?: string;
  readonly level?: RuleLevel;
  readonly logSource: LogSource;
  /** In lower case. They are linked to entities when read, so the order of imports never matters. */
  readonly tags: readonly string[];
  /** The event fields that it tests. */
  readonly fields: readonly string[];
  readonly references: readonly string[];
  readonly falsePositives: readonly string[];
  /** It was written for one threat or flaw, rather than for a behaviour. */
  readonly emerging?: boolean;
  /** The threat under whose name its publisher files it. */
  readonly filedUnder?: string;
  readonly url?: string;
  /** Where the rule states its own. */
  readonly licence?: string;
  readonly createdAt?: string;
  readonly modifiedAt?: string;
}

export interface RuleRow {
  readonly card: RuleCard;
  readonly text: string;
}

export const DETECTION_RULES: RecordTable<RuleRow> = {
  name: 'detection_rules',
  columns: { card: 'json', text: 'text' },
};

export interface Rule extends RuleRow {
  readonly key: string;
  readonly evidenceId: string;
  readonly part: Part;
  readonly restricted: boolean;
}

export const RULE_EVIDENCE = 'rule';
export const RULE_EVIDENCE_TYPE = 'sigma_rule';

export function ruleEvidenceId(source: string, key: string): string {
  return `${RULE_EVIDENCE}--${source}--${/^[\w-]{1,80}$/.test(key) ? key : hash('sha256', key).slice(0, 32)}`;
}

export function isRetiredRule({ status }: RuleCard): boolean {
  return status === 'deprecated' || status === 'unsupported';
}

/** As Sigma users say it: `windows/process_creation`. */
export function logSourceName({ product, category, service }: LogSource): string {
  return [...new Set([product, category, service])].filter(Boolean).join('/');
}

const LEVEL_WORTH: Record<RuleLevel, number> = { informational: 0.2, low: 0.4, medium: 0.65, high: 0.9, critical: 1 };
const EXPERIMENTAL_SHARE = 0.9;

/** 0..1: how much a hit of this rule says. */
export function ruleWorth({ level = 'medium', status }: RuleCard): number {
  return LEVEL_WORTH[level] * (status === 'experimental' ? EXPERIMENTAL_SHARE : 1);
}
