/** Why a source could not be synced, in words for its operator. */
export class SyncFailure extends Error {
  constructor(
    message: string,
    readonly reply: { readonly status?: number; readonly retryAfterMs?: number | undefined } = {},
  ) {
    super(message);
  }
}
