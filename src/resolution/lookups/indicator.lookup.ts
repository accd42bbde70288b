import { Injectable } from '@nestjs/common';
import { OBSERVABLE_TYPES, type EntityType } from '../../domain/index.js';
import type { EntityLookup, HeldEntity } from './entity-lookup.js';

@Injectable()
export class IndicatorLookup implements EntityLookup {
  readonly types = OBSERVABLE_TYPES;

  find(): Promise<HeldEntity | undefined> {
    return Promise.resolve(undefined);
  }

  count(): Promise<Partial<Record<EntityType, number>>> {
    return Promise.resolve({});
  }
}
