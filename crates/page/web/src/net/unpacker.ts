import { decode } from "@msgpack/msgpack";
import { Inflate } from "fflate";
import type { Notice } from "../generated/protocol";

const DEFLATED = 1;

/** Reads one socket's messages, which must come in order. `server/packer.rs` is the other end. */
export class Unpacker {
  private inflated: Uint8Array = new Uint8Array();
  private readonly stream = new Inflate((bytes) => {
    this.inflated = bytes;
  });

  unpack(message: Uint8Array): Notice {
    const body = message.subarray(1);
    if (message[0] !== DEFLATED) return decode(body) as Notice;
    this.stream.push(body);
    return decode(this.inflated) as Notice;
  }
}
