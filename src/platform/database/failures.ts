import { ApiError } from '../errors.js';

/** SQLSTATE classes: connection, resources (a full disk), operator intervention, I/O; and a read-only standby. */
const OUTAGE_STATE = /^(08|53|57|58|25006)/;
const NETWORK_CODE = /^(ECONNREFUSED|ECONNRESET|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** pg gives these no code. */
const DRIVER_MESSAGE =
  /^(Connection terminated|Query read timeout|timeout exceeded when trying to connect|Client has encountered a connection error|Cannot use a pool after|connect ENOENT)/;

/** Whether an error means that the database can't be used just now, rather than that a statement is wrong. */
export function isDatabaseOutage(error: unknown): boolean {
  const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };
  return OUTAGE_STATE.test(code) || NETWORK_CODE.test(code) || DRIVER_MESSAGE.test(message);
}

/** Of the database or of this process. */
export function isDiskFull(error: unknown): boolean {
  const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };
  return /^(53100|ENOSPC|EDQUOT)$/.test(code) || /no space left on device|disk quota exceeded/i.test(message);
}

/** What a caller is told of an outage. */
export function outageRefusal(cause: unknown): ApiError {
  return new ApiError(
    'service_unavailable',
    isDiskFull(cause) ? "The database's disk is full." : 'The database is unavailable.',
  );
}
