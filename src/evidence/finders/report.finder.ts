import { Injectable } from '@nestjs/common';
import type { Evidence, EvidenceFinder, Finding } from '../evidence.js';

@Injectable()
export class ReportEvidenceFinder implements EvidenceFinder {
  readonly prefixes = [];

  find(): Finding[] {
    return [];
  }

  hydrate(): Evidence | undefined {
    return undefined;
  }
}
