// Prints this machine's addresses on its networks, which Python's standard library cannot list.
import { networkInterfaces } from "node:os";

const reachable = Object.values(networkInterfaces())
  .flatMap((addresses) => addresses ?? [])
  .filter(({ family, internal }) => family === "IPv4" && !internal);
process.stdout.write(JSON.stringify(reachable.map(({ address }) => address)));
