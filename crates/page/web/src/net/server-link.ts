import { batch, signal } from "@preact/signals";
import type { Notice, Request } from "../generated/protocol";
import type { Answers, Purpose } from "../generated/workshop";
import { Connection, type NamedBytes } from "./connection";

/** The page's link to its server, which outlasts any one connection. */
export class ServerLink {
  /** When the server was last heard from, if the connection has closed since. */
  readonly lostAt = signal<number | undefined>();
  readonly isStalled = signal(false);
  private connection = this.connect();

  constructor(
    private readonly onNotice: (notice: Notice) => void,
    private readonly onLost: () => void,
  ) {}

  send(request: Request): void {
    this.connection.send(request);
  }

  upload(files: NamedBytes[], purpose: Purpose, answers: Answers): void {
    this.connection.upload(files, purpose, answers);
  }

  reconnect(): void {
    this.connection.close();
    this.lostAt.value = undefined;
    this.isStalled.value = false;
    this.connection = this.connect();
  }

  private connect(): Connection {
    return new Connection({
      onNotice: (notice) => batch(() => this.onNotice(notice)),
      onStall: (isStalled) => {
        this.isStalled.value = isStalled;
      },
      onLost: () => {
        this.lostAt.value = this.connection.heardAt;
        this.onLost();
      },
    });
  }
}
