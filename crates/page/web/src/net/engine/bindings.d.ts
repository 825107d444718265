/**
 * The JavaScript that `cargo xtask site` writes around the WebAssembly, from `crates/site/src/exports.rs`.
 * It is declared here so that the page's types can be checked with none of that built.
 */
declare module "engine-bindings" {
  export default function instantiate(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

  export function reportPanicsTo(listener: { onPanic(message: string): void }): void;
  export function play(match: string): string;
  export function verify(recording: Uint8Array): boolean;

  export class Engine {
    constructor(entropy: bigint);
    readText(text: string): void;
    readBytes(piece: Uint8Array): void;
    beat(deadline: number): void;
    nextNotice(): Uint8Array<ArrayBuffer> | undefined;
  }
}
