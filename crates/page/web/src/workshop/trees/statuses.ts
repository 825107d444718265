import type { NodeStatus } from "../../generated/brain";

interface Look {
  word: string;
  /** Strokes on a square of 24, so that statuses differ in shape as well as colour. */
  sign: string;
  isFilled: boolean;
}

export const STATUSES: Record<NodeStatus, Look> = {
  running: { word: "running", sign: "M7 5l12 7-12 7z", isFilled: true },
  succeeded: { word: "succeeded", sign: "M4.5 13l5 5L19.5 7", isFilled: false },
  failed: { word: "failed", sign: "M6 6l12 12M18 6L6 18", isFilled: false },
  halted: { word: "halted", sign: "M7 7h10v10H7z", isFilled: true },
  not_run: { word: "not run", sign: "M8 12h8", isFilled: false },
};
