import { expect, test } from "@playwright/test";
import { surplusVersions, yardstick } from "../src/brains/history";

/** The newest comes first, as in the library. */
function versionsOn(daysAgo, count) {
  const noon = new Date();
  noon.setDate(noon.getDate() - daysAgo);
  noon.setHours(12);
  return Array.from({ length: count }, (_, age) => ({
    id: `${daysAgo}.${age}`,
    text: `${daysAgo}.${age}`,
    at: noon.getTime() - age,
  }));
}

test("the latest 30 versions are kept, and before those the last of each day", () => {
  const versions = [...versionsOn(0, 32), ...versionsOn(1, 3), ...versionsOn(9, 1)];
  expect(surplusVersions(versions).map(({ id }) => id)).toEqual(["0.30", "0.31", "1.1", "1.2"]);
});

test("a text is measured against the last other text of an earlier day, or else of today", () => {
  const today = versionsOn(0, 3);
  const [present] = today;
  const rivalAmong = (versions) => yardstick(versions, present)?.version.id;
  expect(rivalAmong([...today, ...versionsOn(1, 2), ...versionsOn(4, 1)])).toBe("1.0");
  expect(rivalAmong([...today, { ...versionsOn(1, 1)[0], text: present.text }, ...versionsOn(4, 1)])).toBe(
    "4.0",
  );
  expect(rivalAmong(today)).toBe("0.1");
  expect(rivalAmong([present])).toBeUndefined();
});
