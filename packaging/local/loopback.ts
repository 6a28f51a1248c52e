import { once } from "node:events";
import { createServer, type AddressInfo, type Server } from "node:net";

export const host = "127.0.0.1";

/** Listens on a free port, and returns it. */
export async function listen(server: Server): Promise<number> {
  await once(server.listen(0, host), "listening");
  return (server.address() as AddressInfo).port;
}

/** Two ports that were free a moment ago, for a program that cannot pick its own. */
export async function freePortPair(): Promise<[number, number]> {
  const [first, second] = [createServer(), createServer()];
  const ports = await Promise.all([listen(first), listen(second)]);
  await Promise.all([first, second].map((server) => server[Symbol.asyncDispose]()));
  return ports;
}
