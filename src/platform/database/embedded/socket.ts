import { connect, type Socket } from 'node:net';

/** The name under which pg looks for a server in a folder. */
export const SOCKET_NAME = '.s.PGSQL.5432';

/** Undefined when nobody listens there. */
export function reach(path: string): Promise<Socket | undefined> {
  return new Promise((resolve, reject) => {
    const socket = connect(path, () => resolve(socket));
    socket.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' || error.code === 'ECONNREFUSED') resolve(undefined);
      else reject(error);
    });
  });
}
