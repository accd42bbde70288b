import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/index.js';

/** Counters that all replicas share. A bucket's window opens with its first use. */
@Injectable()
export class RateWindowRepository {
  constructor(private readonly database: Database) {}

  async take(bucket: string, amount: number, now: number, windowMs: number): Promise<{ used: number; endsAt: number }> {
    const [window] = await this.database.queryPromptly<{ used: number; ends_at: Date }>(
      `INSERT INTO rate_windows AS open (bucket, used, ends_at) VALUES ($1, $2, $4)
       ON CONFLICT (bucket) DO UPDATE SET
         used = excluded.used + CASE WHEN open.ends_at > $3 THEN open.used ELSE 0 END,
         ends_at = CASE WHEN open.ends_at > $3 THEN open.ends_at ELSE excluded.ends_at END
       RETURNING used, ends_at`,
      [bucket, amount, new Date(now), new Date(now + windowMs)],
    );
    return { used: window?.used ?? amount, endsAt: window?.ends_at.getTime() ?? now };
  }

  async giveBack(bucket: string): Promise<void> {
    await this.database.query('UPDATE rate_windows SET used = used - 1 WHERE bucket = $1 AND used > 0', [bucket]);
  }

  async prune(now: Date): Promise<void> {
    await this.database.query('DELETE FROM rate_windows WHERE ends_at < $1', [now]);
  }
}
