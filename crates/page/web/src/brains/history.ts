import type { Version } from "./records";

/** Beyond this many, only the last version of each day is kept. */
const LATEST_KEPT = 30;

export function dayOf(time: number): string {
  return new Date(time).toDateString();
}

export function whenInWords(time: number): string {
  const date = new Date(time);
  if (dayOf(time) === dayOf(Date.now())) return date.toLocaleTimeString([], { timeStyle: "medium" });
  return date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}

/** The versions that need not be kept. They are given with the newest first. */
export function surplusVersions(versions: Version[]): Version[] {
  return versions.filter(({ at }, index) => {
    const newer = versions[index - 1];
    return index >= LATEST_KEPT && newer !== undefined && dayOf(newer.at) === dayOf(at);
  });
}

/** What the present text is best compared with: the last other text of an earlier day, or else of today. */
export function yardstick(
  versions: Version[],
  present: Version,
): { version: Version; label: string } | undefined {
  const others = versions.filter(({ text, at }) => text !== present.text && at <= present.at);
  const ofEarlierDay = others.find(({ at }) => dayOf(at) !== dayOf(Date.now()));
  if (!ofEarlierDay) return others[0] && { version: others[0], label: "the version before" };
  const yesterday = new Date();
  yesterday.setDate(yesterday.getDate() - 1);
  const isOfYesterday = dayOf(ofEarlierDay.at) === dayOf(yesterday.getTime());
  const date = new Date(ofEarlierDay.at).toLocaleDateString([], { dateStyle: "medium" });
  return { version: ofEarlierDay, label: isOfYesterday ? "yesterday’s" : `that of ${date}` };
}
