import { MAX_URL_LENGTH } from '../../domain/index.js';
import { Flag, List, PageReply, Reply, Text, Timestamp } from '../../platform/index.js';

const VALUE = { max: MAX_URL_LENGTH, description: 'A value, a CIDR range or `*.domain`.', example: '*.corp.example' };

export class AllowlistAddition {
  @Text({ ...VALUE, min: 1, required: true }) value!: string;
  @Text({ max: 500, default: '', description: 'Shown to every account as evidence.', example: 'Our own hosts' })
  reason!: string;
  @Timestamp() expires_at?: string;
}

export class AllowlistSelector {
  @Text(VALUE) value?: string;
}

/** An entry can be removed with the body that added it. */
export class AllowlistRemoval extends AllowlistSelector {
  @Text({ max: 500, description: 'For the audit log.' }) reason?: string;
  @Timestamp({ description: 'Not read.' }) expires_at?: string;
}

@Reply()
export class AllowlistItem {
  @Text(VALUE) value!: string;
  @Text() reason!: string;
  @Timestamp({ nullable: true }) expires_at!: string | null;
  @Timestamp() created_at!: string;
  @Flag() expired!: boolean;
}

@Reply()
export class AllowlistPage extends PageReply {
  @List(AllowlistItem) entries!: AllowlistItem[];
}
