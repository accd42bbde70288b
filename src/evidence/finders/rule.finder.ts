import { Injectable } from '@nestjs/common';
import type { Evidence, EvidenceFinder, Finding } from '../evidence.js';

@Injectable()
export class RuleEvidenceFinder implements EvidenceFinder {
  readonly prefixes = [];

  find(): Finding[] {
    return [];
  }

  hydrate(): Evidence | undefined {
    return undefined;
  }
}
