import { Injectable } from '@nestjs/common';
import type { Related, RelationshipFinder } from '../related.js';

@Injectable()
export class IndicatorRelationshipFinder implements RelationshipFinder {
  find(): Related[] {
    return [];
  }
}
