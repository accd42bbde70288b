import { DAY_MS } from '../domain/index.js';
import { Integer, Reply, Timestamp } from '../platform/index.js';

/** How long after its cutoff a publication's cursors work. */
export const RETENTION_MS = 7 * DAY_MS;

@Reply()
export class Publication {
  @Integer({ description: 'Counts up from 1.' }) number!: number;
  @Timestamp({ description: 'The evaluation time, which pages give as `as_of`.' }) cutoff!: string;
  @Timestamp({ description: 'When it was finished.' }) published_at!: string;
  @Integer() knowledge_version!: number;
  @Integer({ description: 'How many a snapshot without bounds holds.' }) indicators!: number;
  @Integer() added!: number;
  @Integer() changed!: number;
  @Integer() removed!: number;
}

export function ageOf({ cutoff }: Pick<Publication, 'cutoff'>, now: Date): number {
  return now.getTime() - Date.parse(cutoff);
}
