import { batch, signal } from "@preact/signals";
// `package.json` makes this the socket in the program's page, and the worker in the site.
import { connect } from "#connection";
import type { Notice, Request } from "../generated/protocol";
import type { Answers, Purpose } from "../generated/workshop";
import type { Connection, EngineFailure, NamedBytes } from "./connection";

/** The page's link to its server, or to the site's engine in its place. It outlasts any one connection. */
export class ServerLink {
  /** When the server was last heard from, if the connection has closed since. */
  readonly lostAt = signal<number | undefined>();
  /** On the site, why it has closed. */
  readonly engineFailure = signal<EngineFailure | undefined>();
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
    this.engineFailure.value = undefined;
    this.isStalled.value = false;
    this.connection = this.connect();
  }

  private connect(): Connection {
    return connect({
      onNotice: (notice) => batch(() => this.onNotice(notice)),
      onStall: (isStalled) => {
        this.isStalled.value = isStalled;
      },
      onLost: (failure) => {
        this.engineFailure.value = failure;
        this.lostAt.value = this.connection.heardAt;
        this.onLost();
      },
    });
  }
}
