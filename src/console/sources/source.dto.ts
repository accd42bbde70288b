import { type Tlp, TLP_LEVELS } from '../../domain/index.js';
import { type Trust, TRUST_LEVELS } from '../../knowledge/index.js';
import {
  Choice,
  Decimal,
  Dictionary,
  Flag,
  Integer,
  List,
  OneOf,
  Reply,
  Text,
  Timestamp,
} from '../../platform/index.js';
import { FORMAT_NAMES, KIND_NAMES, type KindName, type Mode, MODES } from '../../sources/index.js';

const SECRET = { min: 1, max: 4096 };
const STATUSES = ['empty', 'syncing', 'ok', 'stale', 'error'] as const;

export class SourcePath {
  @Text({ required: true }) name!: string;
}

export class SourceCredentials {
  @Text({ ...SECRET, description: "Fills `{key}` in the URL, or is NVD's API key." }) key?: string;
  @Text({ ...SECRET, description: 'Sent as a bearer token.' }) token?: string;
  @Text(SECRET) username?: string;
  @Text(SECRET) password?: string;
  @Dictionary(Text(SECRET), { description: 'Further request headers.' }) headers?: Record<string, string>;
}

export class SourceChanges {
  @Choice(KIND_NAMES, { description: 'A source of kind `file` is never downloaded.' }) kind?: KindName;
  @Text({ min: 1, max: 2048 }) url?: string;
  @Flag({ description: 'Whether it is synced on its schedule.' }) enabled?: boolean;
  @Choice(MODES, { description: 'A choice only for the kinds list, stix and file.' }) mode?: Mode;

  @OneOf([Integer(), Text({ max: 16 })], { description: 'Seconds, or a number with s, m, h or d.' })
  interval?: number | string;

  @Choice(TRUST_LEVELS, { anyCase: true }) trust?: Trust;

  @Decimal({ min: 0, max: 100, nullable: true, description: 'For records that state none. Null clears it.' })
  confidence?: number | null;

  @Flag() in_feed?: boolean;
  @Choice(TLP_LEVELS, { anyCase: true }) max_tlp?: Tlp;

  @OneOf([Text(SECRET), SourceCredentials], {
    nullable: true,
    description: 'Never returned. A string is the key where one is needed, else a bearer token. Null clears them.',
  })
  credentials?: string | SourceCredentials | null;
}

export class NewSource extends SourceChanges {
  @Text({ required: true, min: 1, max: 64, example: 'incident-response' }) name!: string;
}

@Reply()
export class SourceStatus {
  @Text() name!: string;
  @Choice(KIND_NAMES) kind!: KindName;
  @Text({ nullable: true, description: 'With whatever may be a secret masked.' }) url!: string | null;
  @Flag() enabled!: boolean;
  @Choice(MODES, { nullable: true }) mode!: Mode | null;
  @Integer({ nullable: true, description: 'In seconds.' }) interval!: number | null;
  @Choice(TRUST_LEVELS) trust!: Trust;
  @Decimal({ nullable: true }) confidence!: number | null;
  @Flag() in_feed!: boolean;
  @Choice(TLP_LEVELS) max_tlp!: Tlp;
  @Flag() has_credentials!: boolean;
  @Text() publisher!: string;
  @Text() licence!: string;
  @Text({ nullable: true }) homepage!: string | null;
  @Choice(STATUSES) status!: (typeof STATUSES)[number];
  @Dictionary(Integer(), { description: '`records` in all, and by kind.' }) counts!: Record<string, number>;
  @Timestamp({ nullable: true, description: 'The date of its newest data.' }) as_of!: string | null;
  @Timestamp({ nullable: true }) imported_at!: string | null;
  @Timestamp({ nullable: true }) last_attempt_at!: Date | null;
  @Timestamp({ nullable: true }) last_success_at!: Date | null;
  @Timestamp({ nullable: true }) next_sync_at!: Date | null;
  @Integer({ description: 'Failed syncs in a row.' }) failures!: number;
  @Text({ nullable: true }) last_error!: string | null;
  @List(Text(), { description: 'Of the last sync.' }) warnings!: readonly string[];
}

@Reply()
export class SourceList {
  @List(SourceStatus) sources!: SourceStatus[];
  @List(Choice(KIND_NAMES)) kinds!: KindName[];
}

export class UploadQuery {
  @Text({ min: 1, max: 200, default: 'upload', description: 'A list or document replaces the one of the same name.' })
  filename!: string;

  @Choice(FORMAT_NAMES, { description: 'By default it is recognised from the content.' }) format?: string;
}

@Reply()
class SkippedRows {
  @Text() reason!: string;
  @Integer() count!: number;
  @List(Text()) examples!: string[];
}

@Reply()
class SourceImport {
  @Text() name!: string;
  @Integer() files!: number;
  @Integer() added!: number;
  @Integer() changed!: number;
  @Integer() withdrawn!: number;
  @Integer() unchanged!: number;
  @Integer() skipped!: number;
  @List(SkippedRows) skipped_reasons!: SkippedRows[];
}

@Reply()
class SkippedFile {
  @Text() path!: string;
  @Text() cause!: string;
}

@Reply()
export class UploadReport {
  @Integer() knowledge_version!: number;
  @Integer() files_read!: number;
  @List(SourceImport) sources!: SourceImport[];
  @List(SkippedFile) skipped_files!: SkippedFile[];
  @List(Text()) warnings!: string[];
}
