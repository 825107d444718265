import type { JSX } from "preact";
import type { NodeStatus } from "../../generated/brain";
import { STATUSES } from "./statuses";

export function StatusSign({ status }: { status: NodeStatus }): JSX.Element {
  const { word, sign, isFilled } = STATUSES[status];
  return (
    <svg class={`status-sign ${status}`} viewBox="0 0 24 24" role="img" aria-label={word}>
      <path d={sign} fill={isFilled ? "currentcolor" : "none"} />
    </svg>
  );
}
