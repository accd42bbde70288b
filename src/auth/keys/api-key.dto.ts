import { Choice, Integer, List, PageReply, Reply, type Scope, SCOPES, Text, Timestamp } from '../../platform/index.js';

export class KeyChanges {
  @Text({ max: 200, example: 'Triage agent' }) name?: string;

  @List(Choice(SCOPES), { description: 'A new key without this field gets every `read:` and `batch:` scope.' })
  scopes?: Scope[];
}

export class NewKey extends KeyChanges {
  @Timestamp({ description: 'Without it, the key never expires.' }) expires_at?: string;
  @Timestamp({ description: 'Another spelling of `expires_at`.' }) expiresAt?: string;
}

export class KeyPath {
  @Text({ required: true }) key_id!: string;
}

@Reply()
export class ApiKey {
  @Text() key_id!: string;
  @Text({ description: 'The user who made the key.' }) principal_id!: string;
  @Text() user_email!: string;
  @Text() name!: string;
  @List(Choice(SCOPES)) scopes!: Scope[];
  @Timestamp() created_at!: Date;
  @Timestamp({ nullable: true }) expires_at!: Date | null;
  @Timestamp({ nullable: true, description: 'To about a minute.' }) last_used_at!: Date | null;
}

export class CreatedKey extends ApiKey {
  @Text({ description: 'Shown only this once.' }) secret!: string;
  @Text({ description: '`<key_id>:<secret>`, to send as `Authorization: ApiKey <token>`.' }) token!: string;
}

export class KeyList extends PageReply {
  @List(ApiKey) keys!: ApiKey[];
}

export class TokenRequest {
  @List(Choice(SCOPES), { description: "Some of the key's scopes; all of them if absent." }) scopes?: Scope[];
}

@Reply()
export class MachineToken {
  @Text() access_token!: string;
  @Choice(['Bearer']) token_type!: 'Bearer';
  @Integer({ description: 'Seconds.' }) expires_in!: number;
  @Integer({ description: 'Epoch seconds.' }) issued_at!: number;
  @Integer({ description: 'Epoch seconds.' }) expires_at!: number;
  @Text() principal_id!: string;
  @Text() api_key_id!: string;
  @List(Choice(SCOPES)) scopes!: readonly Scope[];
  @List(Text()) audiences!: string[];
  @Text() issuer!: string;
}

@Reply()
export class Confirmation {
  @Text() message!: string;
}
