import { Injectable } from '@nestjs/common';
import { type EntityType } from '../../domain/index.js';
import type { EntityLookup, HeldEntity } from './entity-lookup.js';

@Injectable()
export class CveLookup implements EntityLookup {
  readonly types = ['cve'] as const;

  find(): Promise<HeldEntity | undefined> {
    return Promise.resolve(undefined);
  }

  count(): Promise<Partial<Record<EntityType, number>>> {
    return Promise.resolve({});
  }
}
