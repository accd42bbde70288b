import { Injectable } from '@nestjs/common';
import { KnowledgeService, KnowledgeWriter, noChanges, STARTER_SOURCE } from '../../knowledge/index.js';
import { defaultSource } from '../catalogue.js';
import { STARTER_RECORDS } from './starter-records.js';

/** Lets the first call answer even offline. The first import of a real source removes it whole. */
@Injectable()
export class StarterSet {
  constructor(
    private readonly writer: KnowledgeWriter,
    private readonly knowledge: KnowledgeService,
  ) {}

  /** Does nothing if anything has been imported. */
  async load(): Promise<void> {
    await this.writer.write(async (session) => {
      if ([...session.sources.keys()].some((name) => session.partsOf(name).length > 0)) return;
      const part = await session.openPart(STARTER_SOURCE, STARTER_SOURCE);
      part.beginFile();
      await part.write(STARTER_RECORDS, () => false, noChanges());
      session.putSource(defaultSource(STARTER_SOURCE));
      session.savePart(part, {
        source: STARTER_SOURCE,
        name: STARTER_SOURCE,
        format: STARTER_SOURCE,
        datedAt: undefined,
        details: {},
      });
    });
    await this.knowledge.refresh();
  }
}
