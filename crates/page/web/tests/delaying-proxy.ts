import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** Forwards a loopback port. Each way takes `delay` ms, give or take `jitter`, and keeps its order as TCP does. */
export async function delayingProxy(port, delay, jitter) {
  let chunks = 0;
  const forward = (from, to) => {
    let sent = Promise.resolve();
    from.setNoDelay(true);
    from.on("data", (chunk) => {
      chunks += 1;
      const due = sleep(delay + jitter * Math.sin(chunks * chunks));
      sent = Promise.all([sent, due]).then(() => to.write(chunk));
    });
    from.on("error", () => to.destroy());
    from.on("close", () => to.destroy());
  };
  const proxy = createServer((client) => {
    const server = connect(Number(port), "127.0.0.1");
    forward(client, server);
    forward(server, client);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return proxy.address().port;
}
