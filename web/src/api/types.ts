// The server's own reply classes, so that a change to one fails the console's type check. No code is imported.
import type { AssessmentReply } from '../../../src/assessments/assessment.dto.js';
import type * as Auth from '../../../src/auth/index.js';
import type * as Keys from '../../../src/auth/keys/api-key.dto.js';
import type * as Billing from '../../../src/billing/billing.dto.js';
import type * as Allowlist from '../../../src/console/allowlist/allowlist.dto.js';
import type { EvidenceItem } from '../../../src/evidence/evidence.dto.js';
import type { Role } from '../../../src/platform/index.js';
import type { RelationshipItem } from '../../../src/relationships/relationships.dto.js';

export type { Session } from '../../../src/auth/index.js';
export type { Departure } from '../../../src/console/oidc/oidc-sign-in.js';
export type { Candidate, Resolution, Subject } from '../../../src/resolution/resolution.dto.js';
export type { ImportReport } from '../../../src/sources/index.js';
import type { Resolution } from '../../../src/resolution/resolution.dto.js';

/** A value once it has been through JSON. */
type Json<Value> = Value extends Date
  ? string
  : Value extends object
    ? { [Key in keyof Value]: Json<Value[Key]> }
    : Value;

export type Account = Json<Auth.Account>;
export type User = Json<Auth.User>;
export type AuditEntry = Json<Auth.AuditEntry>;
export type ApiKey = Json<Keys.ApiKey>;
export type CreatedKey = Json<Keys.CreatedKey>;
export type Usage = Json<Billing.Usage>;
export type LedgerEntry = Json<Billing.LedgerEntry>;
export type RunStep = Json<Billing.RunStep>;
export type RunSummary = Json<Billing.RunSummary>;
export type AllowlistItem = Json<Allowlist.AllowlistItem>;
export type Assessment = Json<AssessmentReply>;
export type Evidence = Json<EvidenceItem>;
export type Relationship = Json<RelationshipItem>;

export interface Profile {
  email: string;
  role: Role;
  account: Account;
}
export interface Publication {
  number: number;
  cutoff: string;
  published_at: string;
  knowledge_version: number;
  indicators: number;
  added: number;
  changed: number;
  removed: number;
}
export interface Source {
  name: string;
  kind: string;
  url: string | null;
  enabled: boolean;
  mode: string | null;
  interval: number | null;
  trust: string;
  confidence: number | null;
  in_feed: boolean;
  max_tlp: string;
  has_credentials: boolean;
  publisher: string;
  licence: string;
  status: 'empty' | 'syncing' | 'ok' | 'stale' | 'error';
  counts: { records: number };
  as_of: string | null;
  next_sync_at: string | null;
  last_success_at: string | null;
  failures: number;
  last_error: string | null;
  warnings: string[];
}
export interface Pivot {
  pivot_type: string;
  priority: 'low' | 'medium' | 'high' | 'critical';
  question: string;
  why: string;
  query_intent: string;
  required_fields: string[];
  time_window: string;
  caveats: string[];
}
export interface Investigation {
  resolution: Resolution;
  assessment: Assessment | null;
  evidence: { items: Evidence[] } | null;
  relationships: { items: Relationship[] } | null;
  hunt_pivots: { recommended_pivots: Pivot[] } | null;
  metadata: { knowledge_version: number; degraded_reasons: string[] };
}
