import type { EngineFailure } from "../connection";

/** The engine's packed file comes first. Then come requests as JSON, and pieces of uploads, as on the socket. */
export type ToWorker = { packedEngine: ArrayBuffer } | string | Uint8Array<ArrayBuffer>;

/** A notice as MessagePack, or the worker's last word. */
export type FromWorker = Uint8Array<ArrayBuffer> | EngineFailure;
