export type { FeedPage, FeedRecord, Upsert } from './feed.dto.js';
export * from './ioc-feed.module.js';
export type { Publication } from './publication.js';
export { FeedPublisher } from './publishing/feed-publisher.js';
