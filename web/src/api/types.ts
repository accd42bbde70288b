// The server's own reply classes, so that a change to one fails the console's type check. No code is imported.
import type { AssessmentReply } from '../../../src/assessments/assessment.dto.js';
import type * as Auth from '../../../src/auth/index.js';
import type * as Keys from '../../../src/auth/keys/api-key.dto.js';
import type * as Billing from '../../../src/billing/billing.dto.js';
import type * as Allowlist from '../../../src/console/allowlist/allowlist.dto.js';
import type * as Sources from '../../../src/console/sources/source.dto.js';
import type { InvestigationReply } from '../../../src/investigations/investigation.dto.js';
import type { EvidenceItem } from '../../../src/evidence/evidence.dto.js';
import type { Role } from '../../../src/platform/index.js';
import type { RelationshipItem } from '../../../src/relationships/relationships.dto.js';

export type { Session } from '../../../src/auth/index.js';
export type { Departure } from '../../../src/console/oidc/oidc-sign-in.js';
export type { Candidate, Resolution, Subject } from '../../../src/resolution/resolution.dto.js';
export type { Pivot } from '../../../src/hunt/hunt.dto.js';
export type { Publication } from '../../../src/ioc-feed/publication.js';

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
export type Source = Json<Sources.SourceStatus>;
export type SourceList = Json<Sources.SourceList>;
export type ImportReport = Json<Sources.UploadReport>;
export type Investigation = Json<InvestigationReply>;
export type Assessment = Json<AssessmentReply>;
export type Evidence = Json<EvidenceItem>;
export type Relationship = Json<RelationshipItem>;

export interface Profile {
  email: string;
  role: Role;
  account: Account;
}
