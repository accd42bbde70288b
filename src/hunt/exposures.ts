import { Injectable } from '@nestjs/common';
import { AssessmentService, ENVIRONMENT_ASSESSMENT, type ProductFields } from '../assessments/index.js';
import { type Applicability, compareText, type Identity } from '../domain/index.js';
import type { Inquiry } from '../knowledge/index.js';
import { nameOfProduct, readInventory } from '../prioritize/index.js';
import { toSubject } from '../resolution/index.js';
import type { HuntEnvironment } from './hunt.dto.js';

/** How the caller's inventory stands towards a CVE. */
export interface Exposure {
  readonly status: Applicability;
  /** The caller's products that have this status. */
  readonly products: readonly string[];
  /** The inventory is complete, and none of it is affected. */
  readonly isRuledOut?: boolean;
}

/** By CVE id. */
export type Exposures = ReadonlyMap<string, Exposure>;

interface AssessedProduct {
  readonly product: string | ProductFields;
  readonly status: Applicability;
}

@Injectable()
export class ExposureReader {
  constructor(private readonly assessments: AssessmentService) {}

  async read(subject: Identity | undefined, environment: HuntEnvironment, inquiry: Inquiry): Promise<Exposures> {
    const exposures = new Map<string, Exposure>();
    if (!environment.products?.length) return exposures;
    const { findings } = await readInventory(environment, inquiry);
    for (const [id, { status, product }] of [...findings].sort(([a], [b]) => compareText(a, b))) {
      exposures.set(id, { status, products: [product] });
    }
    if (subject?.type !== 'cve') return exposures;

    // Only the full assessment may clear an environment, and it knows the CVEs that nobody is known to exploit.
    const request = { subject: toSubject(subject), environment_context: environment };
    const { signals, metadata } = await this.assessments.assess(ENVIRONMENT_ASSESSMENT, request, inquiry);
    const { applicability: overall } = signals as { applicability?: Applicability };
    const { applicability: assessed = [] } = metadata as { applicability?: AssessedProduct[] };
    const having = (wanted: Applicability): string[] =>
      assessed.flatMap(({ product, status }) => (status === wanted ? nameOfProduct(product) : []));
    if (overall === 'affected') exposures.set(subject.id, { status: overall, products: having(overall) });
    if (overall === 'unaffected') {
      const products = exposures.get(subject.id)?.products ?? having(overall);
      exposures.set(subject.id, { status: overall, products, isRuledOut: true });
    }
    return exposures;
  }
}
