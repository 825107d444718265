import { once } from "node:events";
import { expect } from "@playwright/test";
import WebSocket from "ws";
import { Unpacker } from "../src/net/unpacker";

/** Somebody else in a room, with a socket and no page, since each page that draws takes the whole machine. */
export async function player(port, request) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/socket`);
  const unpacker = new Unpacker();
  const self = {
    room: null,
    heard: [],
    send: (request) => socket.send(JSON.stringify(request)),
    hangUp: () => socket.terminate(),
  };
  let notices = 0;
  socket.on("error", () => {});
  socket.on("message", (data) => {
    const notice = unpacker.unpack(data);
    notices += 1;
    if (notices % 6 === 0) self.send({ type: "seen", notices });
    if (notice.type === "welcome") {
      self.choices = notice.games.find(({ seats }) => seats > 0).defaults;
      self.send({ choices: self.choices, spectate: false, ...request });
    }
    if (notice.type === "room") self.room = notice.room;
    if (notice.type === "chat") self.heard.push(notice.text);
  });
  await once(socket, "open");
  const pinging = setInterval(() => self.send({ type: "ping" }), 1000);
  socket.on("close", () => clearInterval(pinging));
  await expect.poll(() => self.room).not.toBeNull();
  return self;
}
