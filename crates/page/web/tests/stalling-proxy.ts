import { once } from "node:events";
import { connect, createServer } from "node:net";

/** Forwards a loopback port. While it is stalled nothing passes and nothing is lost, as on a weak Wi-Fi. */
export async function stallingProxy(port) {
  const sockets = [];
  const proxy = createServer((client) => {
    const server = connect(Number(port), "127.0.0.1");
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      sockets.push(from);
      from.on("data", (chunk) => to.write(chunk));
      from.on("error", () => to.destroy());
      from.on("close", () => to.destroy());
    }
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  const withEach = (method) => () => {
    for (const socket of sockets) socket[method]();
  };
  return {
    port: proxy.address().port,
    stall: withEach("pause"),
    resume: withEach("resume"),
    cut: withEach("destroy"),
  };
}
