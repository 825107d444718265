import { decode, encode } from "@msgpack/msgpack";
import { Unpacker } from "../src/net/unpacker";

export const SHAPES = ["pawn", "ball", "block", "arrow", "gem", "flag", "disc", "ring", "tile"];
const NOT_DEFLATED = 0;

export function entity(id, at, details = {}) {
  const usual = {
    shape: "ball",
    size: [1, 1],
    facing: null,
    colour: 0xf4f4f0,
    label: "",
    bars: [],
    agent: null,
  };
  return { id, at, ...usual, ...details };
}

/** Shows the page scenes that tag never makes, by changing them on their way from the real server. */
export async function rewriteScenes(page, sceneAt, backdrop = {}) {
  await page.routeWebSocket(/socket/, (toPage) => {
    const unpacker = new Unpacker();
    toPage.connectToServer().onMessage((message) => {
      const notice = unpacker.unpack(message);
      if (notice.type === "started") notice.scenery = encode({ ...decode(notice.scenery), ...backdrop });
      if (notice.type === "snapshot") {
        const frame = decode(notice.frame);
        notice.frame = encode({ ...frame, view: sceneAt(frame.tick) });
      }
      toPage.send(Buffer.concat([Buffer.of(NOT_DEFLATED), encode(notice)]));
    });
  });
}
