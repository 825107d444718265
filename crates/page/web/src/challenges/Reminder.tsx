import type { JSX } from "preact";
import { ReportView } from "../brains/ReportView";
import type { Session } from "../session/session";
import { Button } from "../ui/Button";
import { WithCode } from "../ui/Prose";
import type { CourseFile } from "./challenges";
import { challengeId } from "./courses";

/** Where a challenge has only a tab, the editor is reminded of its goal, and the inspector of what went wrong. */
export function Reminder({ session, course, file }: CourseFile & { session: Session }): JSX.Element | null {
  const tab = session.workshop.tab.value;
  const judgement = session.judge.about(challengeId(course, file));
  const failure = judgement?.report?.rows.find((row) => row.standing === "bad")?.details[0];
  if (tab === "Edit" && judgement && (judgement.state === "playing" || judgement.error)) {
    return (
      <div class="reminder">
        <ReportView session={session} judgement={judgement} />
      </div>
    );
  }
  if (tab === "Edit" && file.challenge) {
    return (
      <p class="reminder">
        <strong>Goal.</strong> <WithCode text={file.challenge.goal} />
      </p>
    );
  }
  if (tab !== "Why" || !failure) return null;
  return (
    <div class="reminder failure" role="status">
      <p>
        <strong>Not yet.</strong> <WithCode text={failure} />
      </p>
      <Button
        icon="pencil"
        kind="primary"
        label="Back to the editor"
        onClick={() => session.workshop.edit(file.side, "draft")}
      />
    </div>
  );
}
