import { OBSERVABLE_TYPES, type ObservableType } from '../domain/index.js';
import { Choice, Decimal, Flag, Integer, List, Reply, Text, Timestamp } from '../platform/index.js';

const OPERATIONS = ['upsert', 'remove'] as const;
const MODES = ['snapshot', 'incremental'] as const;
const FRESHNESS_BASES = ['last_seen', 'last_feed_occurrence'] as const;

export class FeedQuery {
  @Text({ min: 1, max: 4096, description: 'The last `next_cursor`, unchanged. Without one, a snapshot begins.' })
  cursor?: string;

  @Integer({ min: 1, max: 1000, default: 1000, description: 'The most records on the page, removals included.' })
  limit!: number;

  @Decimal({ min: 0, max: 100, description: 'Inclusive. Either bound leaves out indicators of unknown confidence.' })
  min_confidence?: number;

  @Decimal({ min: 0, max: 100, description: 'Exclusive, and above the minimum. Omit it to include 100.' })
  max_confidence?: number;
}

@Reply()
export class FeedRecord {
  @Text({ description: 'The canonical id: the key of the indicator in your dataset.', example: 'ip--192.0.2.1' })
  id!: string;

  @Choice(OPERATIONS, { description: 'A removal carries only `id`, `operation` and `changed_at`.' })
  operation!: (typeof OPERATIONS)[number];

  @Timestamp({ description: 'When the feed detected the change, not when the activity occurred.' })
  changed_at!: string;

  @Choice(OBSERVABLE_TYPES, { optional: true }) type?: ObservableType;
  @Text({ optional: true, example: '192.0.2.1' }) value?: string;

  @Decimal({ optional: true, min: 0, max: 100, description: 'The highest that a source states. Absent when unknown.' })
  confidence?: number;

  @Timestamp({ optional: true, description: 'The time from which the indicator ages.' }) freshness_at?: string;

  @Choice(FRESHNESS_BASES, { optional: true, description: 'A feed occurrence is a listing, not a confirmed sighting.' })
  freshness_basis?: (typeof FRESHNESS_BASES)[number];

  @Timestamp({ optional: true, description: 'When a source last observed it. Absent when none says.' })
  last_seen?: string;
}

export type Upsert = FeedRecord & Required<Pick<FeedRecord, 'type' | 'value' | 'freshness_at' | 'freshness_basis'>>;

@Reply()
export class FeedPage {
  @List(FeedRecord, { description: 'In the order in which to apply them.' }) records!: FeedRecord[];
  @Text({ description: 'Store it together with the records, also from an empty page.' }) next_cursor!: string;
  @Flag({ description: 'True: ask again at once. False: poll after the next daily publication.' }) has_more!: boolean;
  @Choice(MODES) mode!: (typeof MODES)[number];
  @Timestamp({ description: "The publication's cutoff." }) as_of!: string;
  @Integer() credits_charged!: number;
}
