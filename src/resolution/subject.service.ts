import { Injectable } from '@nestjs/common';
import {
  type EntityType,
  type Identity,
  isObservableType,
  readObservable,
  splitId,
  typesNamed,
} from '../domain/index.js';
import { graphOf, type Inquiry } from '../knowledge/index.js';
import { ApiError, invalidField } from '../platform/index.js';
import { EntityService } from './entity.service.js';
import { answerOf, NOT_APPLICABLE, NOT_FOUND, type Outcome, resolvedAs } from './matching/match.js';
import type { Resolution, SubjectInput, SubjectRequest } from './resolution.dto.js';
import { ResolutionService } from './resolution.service.js';

export interface ResolvedSubject<Subject = Identity> {
  readonly subject: Subject;
  readonly resolution: Resolution;
}

type Types = ReadonlySet<EntityType> | undefined;

/** Reads the `subject` or `query` of a request about one entity. */
@Injectable()
export class SubjectService {
  constructor(
    private readonly resolution: ResolutionService,
    private readonly entities: EntityService,
  ) {}

  /** The subject, or the refusal that says why there is none. `accepted` are the types that the operation takes. */
  async require(request: SubjectRequest, inquiry: Inquiry, accepted?: readonly EntityType[]): Promise<ResolvedSubject> {
    if (!request.subject && request.query === undefined)
      throw invalidField(['body', 'subject'], 'Give a subject or a query', 'missing');
    const { subject, resolution } = await this.find(request, inquiry, accepted);
    if (!subject) throw unresolved(resolution, accepted);
    return { subject, resolution };
  }

  /** As `require`, but a name that is absent, unknown or ambiguous shows only in the resolution's status. */
  async find(
    request: SubjectRequest,
    inquiry: Inquiry,
    accepted?: readonly EntityType[],
  ): Promise<ResolvedSubject<Identity | undefined>> {
    let outcome = NOT_APPLICABLE;
    if (request.subject) {
      const types = narrow(typesNamed([request.subject.entity_type]), accepted);
      if (types?.size === 0)
        throw invalidField(['body', 'subject', 'entity_type'], `Should be one of: ${accepted?.join(', ')}`, 'enum');
      outcome = await this.matchSubject(request.subject, types, inquiry);
    } else if (request.query !== undefined) {
      outcome = await this.resolution.match(
        request.query,
        narrow(typesNamed(request.expected_types), accepted),
        inquiry,
      );
    }
    const resolution = await this.resolution.present(
      outcome,
      request.subject ? 'subject' : 'query',
      request.resolution,
      inquiry,
    );
    return { subject: answerOf(outcome), resolution };
  }

  private async matchSubject(
    { canonical_id: id, canonical_name: name }: SubjectInput,
    types: Types,
    inquiry: Inquiry,
  ): Promise<Outcome> {
    if (!id && !name) throw invalidField(['body', 'subject'], 'Give a canonical_id or a canonical_name', 'missing');
    if (id) {
      const isObservable = isObservableType(splitId(id)?.type ?? '');
      const named = inquiry.subject ?? (name && isObservable ? readObservable(name) : undefined);
      const identity = named?.id === id ? named : await this.entities.identify(id, inquiry);
      if (identity && types?.has(identity.type) === false) return NOT_FOUND;
      if (identity && graphOf(inquiry).entity(identity.id)) return resolvedAs(identity, 'exact');
      if (identity) return this.resolution.confirm(resolvedAs(identity, 'syntax'), identity.id, inquiry);
      // A URL that a reply abridged would be read as another URL.
      if (isObservable && name?.endsWith('…')) return NOT_FOUND;
    }
    return this.resolution.match(name || (id ?? ''), types, inquiry, ['subject', 'canonical_name']);
  }
}

function narrow(types: Types, accepted: readonly EntityType[] | undefined): Types {
  return accepted ? new Set(accepted.filter((type) => types?.has(type) ?? true)) : types;
}

/** The 400 for a resolution that gave no entity. */
export function unresolved(resolution: Resolution, accepted?: readonly EntityType[]): ApiError {
  if (resolution.status === 'ambiguous') {
    const message =
      'The name is ambiguous. Narrow it with expected_types, or send one of the candidates as the subject.';
    return new ApiError('entity_ambiguous', message, { resolution });
  }
  const wanted = accepted ? ` This operation takes one of these types: ${accepted.join(', ')}.` : '';
  return new ApiError('entity_not_resolved', `No such entity is known.${wanted}`, { resolution });
}
