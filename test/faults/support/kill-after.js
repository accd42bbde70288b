// Preloaded into `tis`. KILL_AFTER has a line for each statement to wait for, in order, with the words that it starts
// with. The process gets SIGKILL as soon as the database has run the last.
import pg from 'pg';

const awaited = process.env.KILL_AFTER.split('\n');
const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (sql, ...rest) {
  if (typeof sql === 'string' && awaited.length > 0 && sql.startsWith(awaited[0])) awaited.shift();
  if (awaited.length > 0) return query.call(this, sql, ...rest);
  void query.call(this, sql, rest[0]).then(() => process.kill(process.pid, 'SIGKILL'));
  pg.Client.prototype.query = () => new Promise(() => undefined);
  return new Promise(() => undefined);
};
